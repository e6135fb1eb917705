#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/tile.hpp"

namespace dnaperiod {

/// How many of a region's tiles find a close match at each distance. It adds up over the pieces of the region
/// in any order.
class TileVotes {
 public:
  /// Starts a region in which no tile's offset exceeds `reach`.
  void reset(std::uint32_t reach);
  void add(std::span<const TileMatch> tiles);
  void merge(const TileVotes& other);

  std::uint64_t total() const { return total_; }

  /// The votes for distances from `first` to `last`, both included.
  std::uint64_t between(std::size_t first, std::size_t last) const;

 private:
  std::vector<std::uint32_t> by_distance_;  ///< empty until the first vote
  std::uint64_t total_ = 0;
  std::uint32_t reach_ = 0;
};

}  // namespace dnaperiod
