// Seeds are found in tiles: stretches of a region, each with enough of the region around it.
#pragma once

#include <algorithm>
#include <limits>

#include "arrays/seeds/matches.hpp"

namespace dnaperiod::arrays {

struct Tile {
  /// How much of its region a tile must see on either side, and a lag more before it.
  static constexpr Position kContext = kStride + kNeighbourhood;

  Position length;  ///< of its text
  Range own;        ///< where its matches end. The region goes on wherever the text does

  /// Where chains have no part in another tile.
  PORTABLE Range safe() const {
    constexpr Position kFar = std::numeric_limits<Position>::max();
    return {own.start > 0 ? own.start + kContext : -kFar, own.end < length ? own.end - kContext : kFar};
  }

  /// The last bases of the k-mers whose pairs are followed up.
  PORTABLE Range followed() const {
    return Range{own.start - kContext - 1, own.end + kLongMatch}.within({0, length});
  }
};

}  // namespace dnaperiod::arrays
