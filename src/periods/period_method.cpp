#include "periods/period_method.hpp"

#include <algorithm>

#include "periods/classic_ranking.hpp"

namespace dnaperiod {

KernelSettings PeriodMethod::kernels() const {
  return {.max_lag = is_classic ? kClassicMaxLag : max_period, .reach = max_period, .min_equal = min_equal};
}

std::uint32_t PeriodMethod::longest_period() const { return std::min(max_period, kernels().max_lag); }

PeriodCall PeriodMethod::call(PeriodCaller& caller, const LagCounts& counts, const TileVotes& votes,
                              std::uint64_t length) const {
  if (!is_classic) return caller.call(counts, votes, length, min_period);
  PeriodCall classic;
  classic.top_periods = classic_ranking(counts.matches, length, min_period, max_period);
  return classic;
}

}  // namespace dnaperiod
