#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "counts/tile.hpp"

namespace dnaperiod {

/// How many of a region's tiles find a close match at each distance. It adds up over the pieces of the region
/// in any order.
class TileVotes {
 public:
  /// Starts a region in which no tile's offset exceeds `reach`.
  void reset(std::uint32_t reach);
  void add(std::span<const TileMatch> tiles);
  void merge(const TileVotes& other);

  /// The votes, indexed by distance. Distances past its end have none.
  std::span<const std::uint32_t> by_distance() const { return by_distance_; }

 private:
  std::vector<std::uint32_t> by_distance_;  ///< empty until the first vote
  std::uint32_t reach_ = 0;
};

}  // namespace dnaperiod
