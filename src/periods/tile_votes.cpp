#include "periods/tile_votes.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>

namespace dnaperiod {
namespace {

/// Tiles of random DNA stay below this many equal bases, so only true copies vote.
constexpr std::int32_t kVoterMinEqual = 48;

}  // namespace

void TileVotes::reset(std::uint32_t reach) {
  by_distance_.clear();
  reach_ = reach;
}

void TileVotes::add(std::span<const TileMatch> tiles) {
  for (const TileMatch tile : tiles) {
    if (!tile.is_repeat(kVoterMinEqual)) continue;
    const auto distance = static_cast<std::uint32_t>(std::abs(tile.offset));
    if (distance >= by_distance_.size()) by_distance_.resize(std::max(reach_, distance) + 1);
    ++by_distance_[distance];
  }
}

void TileVotes::merge(const TileVotes& other) {
  by_distance_.resize(std::max(by_distance_.size(), other.by_distance_.size()));
  for (std::size_t distance = 0; distance < other.by_distance_.size(); ++distance) {
    by_distance_[distance] += other.by_distance_[distance];
  }
}

}  // namespace dnaperiod
