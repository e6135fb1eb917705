#include "periods/lag_sums.hpp"

#include <cstddef>
#include <cstdlib>
#include <functional>
#include <numeric>

namespace dnaperiod {
namespace {

/// Makes `sums[lag]` the total of the counts up to that lag. They start at lag 1.
template <typename Count>
void accumulate(std::span<const Count> counts, std::vector<std::int64_t>& sums) {
  if (sums.size() <= counts.size()) sums.resize(counts.size() + 1);
  std::inclusive_scan(counts.begin(), counts.end(), sums.begin() + 1, std::plus<std::int64_t>{},
                      std::int64_t{0});
}

}  // namespace

void LagSums::assign(const LagCounts& counts) {
  accumulate(std::span(counts.matches).subspan(1), matches_);
  accumulate(std::span(counts.pairs).subspan(1), pairs_);
  max_lag_ = static_cast<Lag>(counts.max_lag());
  gapless_length_ = 0;
  votes_.clear();
}

void LagSums::assign(const GaplessCounts& counts) {
  accumulate(counts.matches, matches_);
  max_lag_ = static_cast<Lag>(counts.matches.size());
  gapless_length_ = counts.length;
  votes_.clear();
}

void LagSums::assign_votes(const RepeatTiles& tiles) {
  voters_.clear();
  for (const RepeatTile& tile : tiles.tiles()) {
    if (tile.votes() && tile.distance() <= max_lag_) voters_.push_back(tile.distance());
  }
  if (voters_.empty()) return;
  // Most regions have few voters, so the sums are long level stretches.
  std::ranges::sort(voters_);
  std::uint32_t sum = 0;
  for (const Lag distance : voters_) {
    votes_.resize(distance, sum);
    sum += tiles.stride();
  }
  votes_.resize(max_lag_ + 1, sum);
}

void LagSums::subtract_comb(Lag period) {
  constexpr Lag kLagsPerBaseline = 16;
  std::vector<double> rates(max_lag_ + 1, 1);
  std::vector<double> baselines;
  for (Lag lag = 1; lag <= max_lag_; ++lag) rates[lag] = rate({lag, lag});
  for (Lag lag = 0; lag <= max_lag_; lag += kLagsPerBaseline)
    baselines.push_back(baseline(lag + kLagsPerBaseline / 2));
  for (Lag lag = 1, shift = period; lag <= max_lag_; ++lag) {
    // Far enough to step over another array's peak, however indels have widened it.
    if (12 * shift <= lag) shift += period;
    const double earlier = rates[std::abs(lag - shift)];
    const double later = lag + shift <= max_lag_ ? rates[lag + shift] : earlier;
    const double recurring = std::clamp(rates[lag], std::min(earlier, later), std::max(earlier, later));
    const double rest = std::clamp(rates[lag] - recurring + baselines[lag / kLagsPerBaseline], 0.0, 1.0);
    const auto halves = static_cast<std::int64_t>(2 * rest * pairs({lag, lag}));
    matches_[lag] = matches_[lag - 1] + (halves + 1) / 2;
  }
}

Lag LagSums::first_over(double bar, Lag radius, Lag first, Lag end, Lag step) const {
  // Without gaps the last band has the fewest pairs, so one comparison dismisses nearly every band.
  const auto least =
      static_cast<std::int64_t>(gapless_length_ != 0 ? bar * pairs(Band::around(end - 1, radius)) : 0);
  Lag lag = first;
  for (; lag < end; lag += step) {
    const std::int64_t found = matches_[std::min(lag + radius, max_lag_)] - matches_[lag - radius - 1];
    if (found > least && static_cast<double>(found) > bar * pairs(Band::around(lag, radius))) [[unlikely]]
      break;
  }
  return lag;
}

}  // namespace dnaperiod
