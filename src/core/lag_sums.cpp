#include "core/lag_sums.hpp"

#include <cstddef>

namespace dnaperiod {

void LagSums::assign(const LagCounts& counts) {
  const std::size_t size = counts.matches.size();
  max_lag_ = static_cast<Lag>(counts.max_lag());
  votes_.clear();
  if (matches_.size() < size) {
    matches_ = std::vector<double>(size);
    pairs_ = std::vector<double>(size);
  }
  // Signed integers convert to double in one instruction.
  std::int64_t matches = 0;
  std::int64_t pairs = 0;
  for (std::size_t lag = 1; lag < size; ++lag) {
    matches += static_cast<std::int64_t>(counts.matches[lag]);
    pairs += static_cast<std::int64_t>(counts.pairs[lag]);
    matches_[lag] = static_cast<double>(matches);
    pairs_[lag] = static_cast<double>(pairs);
  }
}

void LagSums::assign_votes(const TileVotes& votes) {
  const auto by_distance = votes.by_distance();
  if (by_distance.empty()) return;
  votes_.resize(max_lag_ + 1);
  std::uint32_t sum = 0;
  for (std::size_t lag = 0; lag < votes_.size(); ++lag) {
    if (lag < by_distance.size()) sum += by_distance[lag];
    votes_[lag] = sum;
  }
}

Lag LagSums::first_over(double bar, Lag radius, Lag first, Lag end, Lag step) const {
  Lag lag = first;
  for (; lag < end; lag += step) {
    const Lag before = lag - radius - 1;
    const Lag last = std::min(lag + radius, max_lag_);
    if (matches_[last] - matches_[before] > bar * (pairs_[last] - pairs_[before])) break;
  }
  return lag;
}

}  // namespace dnaperiod
