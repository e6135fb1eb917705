#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "counts/tile.hpp"

namespace dnaperiod {

/// How many scored tiles have each number of equal bases, 0 to 64.
using IdentityCounts = std::array<std::uint64_t, kTileLength + 1>;

/// The k-th smallest of the counted values, k from 1. A k past their number gives the largest possible.
constexpr std::uint32_t kth_smallest(const IdentityCounts& counts, std::uint64_t k) {
  std::uint32_t value = 0;
  for (std::uint64_t seen = counts[0]; seen < k && value < kTileLength; seen += counts[value]) ++value;
  return value;
}

/// The rank of the median among `n` values: the lower of the middle two where n is even.
constexpr std::uint64_t median_rank(std::uint64_t n) { return (n + 1) / 2; }

/// The fewest equal bases that give a tile at least this identity.
std::uint32_t equal_bases_for(double identity);

/// The first scored tile that has an extreme number of equal bases.
struct ExtremeTile {
  std::uint64_t equal;
  std::uint64_t tile;

  friend bool operator==(const ExtremeTile&, const ExtremeTile&) = default;
};

/// Runs of repeat tiles, in tiles. The two at the ends let neighbouring stretches be joined.
struct RepeatRuns {
  std::uint64_t leading;
  std::uint64_t longest;
  std::uint64_t trailing;

  friend bool operator==(const RepeatRuns&, const RepeatRuns&) = default;
};

/// What the scan, reduction and selection kernels say of a stretch of sequence. Summary{} is that of an empty
/// one. `best`, `worst` and `median` are zero where no tile is scored.
struct Summary {
  std::uint64_t valid_bases;
  std::uint64_t gc_bases;
  std::uint64_t tiles;
  RepeatRuns runs;
  ExtremeTile best;
  ExtremeTile worst;
  std::uint64_t scored_tiles;
  std::uint64_t median;
  IdentityCounts identities;

  /// Makes this the summary of its own stretch, which ends on a tile border, followed by that of `next`.
  void append(const Summary& next);

  /// The scored tiles that have `min_equal` equal bases or more.
  std::uint64_t repeat_tiles(std::uint32_t min_equal) const;

  friend bool operator==(const Summary&, const Summary&) = default;
};

}  // namespace dnaperiod
