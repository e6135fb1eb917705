#include "periods/lag_sums.hpp"

#include <cmath>
#include <cstddef>
#include <cstring>
#include <numeric>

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

void LagSums::assign_votes(const RepeatTiles& tiles) {
  if (std::ranges::none_of(tiles.tiles(), &RepeatTile::votes)) return;
  votes_.assign(max_lag_ + 1, 0);
  for (const RepeatTile& tile : tiles.tiles()) {
    if (tile.votes() && tile.distance() <= max_lag_) votes_[tile.distance()] += tiles.stride();
  }
  std::partial_sum(votes_.begin(), votes_.end(), votes_.begin());
}

void LagSums::subtract_comb(Lag period) {
  std::vector<double> rates(max_lag_ + 1, 1);
  std::vector<double> baselines(max_lag_ + 1);
  for (Lag lag = 1; lag <= max_lag_; ++lag) {
    rates[lag] = rate({lag, lag});
    baselines[lag] = baseline(lag);
  }
  for (Lag lag = 1; lag <= max_lag_; ++lag) {
    // Far enough to step over another array's peak, however indels have widened it.
    const Lag shift = period * (1 + lag / (12 * period));
    const double here = rates[lag];
    const double earlier = rates[std::abs(lag - shift)];
    const double later = lag + shift <= max_lag_ ? rates[lag + shift] : earlier;
    const double recurring = std::clamp(here, std::min(earlier, later), std::max(earlier, later));
    const double rest = std::clamp(here - recurring + baselines[lag], 0.0, 1.0);
    matches_[lag] = matches_[lag - 1] + std::floor(rest * pairs({lag, lag}) + 0.5);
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
