#include "core/period_caller.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace dnaperiod {
namespace {

double rate(const LagCounts& counts, std::size_t lag) {
  return static_cast<double>(counts.matches[lag]) /
         static_cast<double>(std::max<std::uint64_t>(counts.pairs[lag], 1));
}

}  // namespace

std::span<const float> PeriodCaller::excess(const LagCounts& counts) {
  const std::size_t lags = counts.max_lag();
  rate_sums_.assign(lags + 1, 0);
  for (std::size_t lag = 1; lag <= lags; ++lag) rate_sums_[lag] = rate_sums_[lag - 1] + rate(counts, lag);
  excess_.assign(lags + 1, std::numeric_limits<float>::quiet_NaN());
  for (std::size_t lag = 1; lag <= lags; ++lag) {
    if (counts.pairs[lag] == 0) continue;
    const std::size_t radius = std::max<std::size_t>(60, lag / 4);
    const std::size_t before = lag > radius ? lag - radius - 1 : 0;
    const std::size_t last = std::min(lags, lag + radius);
    const double baseline = (rate_sums_[last] - rate_sums_[before]) / static_cast<double>(last - before);
    excess_[lag] = static_cast<float>(rate(counts, lag) - baseline);
  }
  return excess_;
}

PeriodCall PeriodCaller::call(const LagCounts& counts, const TileVotes& /*votes*/, std::uint64_t length,
                              std::uint32_t min_period) {
  const auto above = excess(counts);
  PeriodCall call;
  for (std::uint32_t lag = std::max(2U, min_period); lag < above.size() && lag <= length * 3 / 5; ++lag) {
    const double baseline = rate(counts, lag) - above[lag];
    const double strength = above[lag] / (1 - baseline);
    const double score =
        above[lag] * std::sqrt(static_cast<double>(counts.pairs[lag]) / (baseline * (1 - baseline)));
    if (score > 8 && strength > 1.12 * call.strength.value_or(0)) {
      call = {.top_periods = {lag}, .monomer = lag, .strength = strength, .score = score};
    }
  }
  return call;
}

}  // namespace dnaperiod
