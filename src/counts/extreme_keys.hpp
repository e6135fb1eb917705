#pragma once

#include <algorithm>
#include <cstdint>

#include "counts/summary.hpp"
#include "counts/tile.hpp"

namespace dnaperiod {

/// The state of the min/max reduction with index. A key holds a value above its tile's index, so that a plain
/// maximum finds both, with ties to the first tile, in any order of merging. A key of 0 means no scored tile.
struct ExtremeKeys {
  static constexpr std::uint32_t kIndexBits = 24;
  static constexpr std::uint32_t kIndexMask = (1U << kIndexBits) - 1;

  std::uint32_t best = 0;
  std::uint32_t worst = 0;

  static constexpr ExtremeKeys of(TileMatch match, std::uint32_t tile) {
    if (!match.scored()) return {};
    const auto equal = static_cast<std::uint32_t>(match.equal);
    return {(equal + 1) << kIndexBits | (kIndexMask - tile),
            (kTileLength + 1 - equal) << kIndexBits | (kIndexMask - tile)};
  }

  constexpr ExtremeKeys merged(ExtremeKeys other) const {
    return {std::max(best, other.best), std::max(worst, other.worst)};
  }

  constexpr ExtremeTile best_tile() const {
    return best == 0 ? ExtremeTile{} : ExtremeTile{(best >> kIndexBits) - 1, ~best & kIndexMask};
  }

  constexpr ExtremeTile worst_tile() const {
    return worst == 0 ? ExtremeTile{}
                      : ExtremeTile{kTileLength + 1 - (worst >> kIndexBits), ~worst & kIndexMask};
  }
};

}  // namespace dnaperiod
