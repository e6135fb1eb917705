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
  const auto pairs = std::span(counts.pairs).subspan(1);
  const auto skips = [](std::uint64_t here, std::uint64_t next) { return here != next + 1; };
  const bool is_gapless = !pairs.empty() && std::ranges::adjacent_find(pairs, skips) == pairs.end();
  gapless_length_ = is_gapless ? static_cast<double>(pairs.front() + 2) : 0;
  if (!is_gapless) accumulate(pairs, pairs_);
  max_lag_ = static_cast<Lag>(counts.max_lag());
  votes_.clear();
}

void LagSums::assign(const GaplessCounts& counts) {
  accumulate(counts.matches, matches_);
  max_lag_ = static_cast<Lag>(counts.matches.size());
  gapless_length_ = counts.length;
  votes_.clear();
}

void LagSums::assign_votes(const RepeatTiles& tiles) {
  if (std::ranges::none_of(tiles.tiles(), &RepeatTile::votes)) return;
  votes_.assign(max_lag_ + 1, 0);
  for (const RepeatTile& tile : tiles.tiles()) {
    if (tile.votes() && tile.distance() <= max_lag_) votes_[tile.distance()] += tiles.stride();
  }
  std::inclusive_scan(votes_.begin(), votes_.end(), votes_.begin());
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
  constexpr Lag kStride = 16;
  // Without gaps the last of some bands has the fewest pairs, so one branch dismisses them all.
  const auto may_pass = [&](Lag lag) {
    const Lag last = lag + (kStride - 1) * step;
    if (gapless_length_ == 0 || last + radius > max_lag_) return true;
    const auto least = static_cast<std::int64_t>(bar * (2 * radius + 1) * (gapless_length_ - 1 - last));
    const std::int64_t* before = &matches_[lag - radius - 1];
    const std::int64_t* through = &matches_[lag + radius];
    std::int64_t signs = 0;
    if (step == 1) {  // apart, so that it compiles to vector instructions
      for (Lag i = 0; i < kStride; ++i) signs |= least - (through[i] - before[i]);
    } else {
      for (Lag i = 0; i < kStride * step; i += step) signs |= least - (through[i] - before[i]);
    }
    return signs < 0;
  };
  Lag lag = first;
  while (lag < end) {
    const Lag stop = std::min(end, lag + kStride * step);
    if (!may_pass(lag)) lag = stop;
    for (; lag < stop; lag += step) {
      const Band band = Band::around(lag, radius);
      if (matches(band) > bar * pairs(band)) return lag;
    }
  }
  return lag;
}

}  // namespace dnaperiod
