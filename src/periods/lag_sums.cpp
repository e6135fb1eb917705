#include "periods/lag_sums.hpp"

#include <cstddef>
#include <cstring>

namespace dnaperiod {
namespace {

/// Two doubles, which every 64-bit processor handles at once, each with the rounding of a plain one.
using Two = double __attribute__((vector_size(2 * sizeof(double))));

/// The bands that are tested with one branch.
constexpr Lag kStride = 8;

Two load(const double* values) {
  Two two;
  std::memcpy(&two, values, sizeof two);
  return two;
}

/// Whether any of kStride bands of `width`, the first of which follows the sums pointed at, has a rate over
/// `bar`.
bool any_over(const double* matches, const double* pairs, Lag width, double bar) {
  const auto over = [&](Lag i) {
    return load(matches + i + width) - load(matches + i) > bar * (load(pairs + i + width) - load(pairs + i));
  };
  const auto any = over(0) | over(2) | over(4) | over(6);
  return (any[0] | any[1]) != 0;
}

}  // namespace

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
  // The narrow bands, which are tried at every lag, are most of the time that a read takes beside a GPU.
  for (const Lag stop = step == 1 ? std::min(end, max_lag_ + 1 - radius) - kStride : 0; lag <= stop;
       lag += kStride) {
    if (any_over(&matches_[lag - radius - 1], &pairs_[lag - radius - 1], 2 * radius + 1, bar)) break;
  }
  for (; lag < end; lag += step) {
    const Lag before = lag - radius - 1;
    const Lag last = std::min(lag + radius, max_lag_);
    if (matches_[last] - matches_[before] > bar * (pairs_[last] - pairs_[before])) break;
  }
  return lag;
}

}  // namespace dnaperiod
