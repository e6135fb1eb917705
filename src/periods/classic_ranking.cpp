#include "periods/classic_ranking.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace dnaperiod {
namespace {

// The sum of squares passes 64 bits at 3.8 million bases. 128 bits hold it to 5 x 10^12.
using Wide = __uint128_t;

/// The least-squares slope of matches against lag over lags 1 to n, with zeros past the end of `matches`.
double trend_slope(std::span<const std::uint64_t> matches, std::uint64_t n) {
  Wide count_sum = 0;
  Wide product_sum = 0;
  for (std::size_t lag = 1; lag < matches.size(); ++lag) {
    count_sum += matches[lag];
    product_sum += Wide{matches[lag]} * lag;
  }
  const Wide exact_lag_sum = Wide{n} * (n + 1) / 2;
  const Wide exact_square_sum = exact_lag_sum * (2 * n + 1) / 3;

  const auto points = static_cast<double>(n);
  const auto lag_sum = static_cast<double>(exact_lag_sum);
  const double divisor = points * static_cast<double>(exact_square_sum) - lag_sum * lag_sum;
  if (divisor == 0) return 0;
  return (points * static_cast<double>(product_sum) - lag_sum * static_cast<double>(count_sum)) / divisor;
}

}  // namespace

TopPeriods classic_ranking(std::span<const std::uint64_t> matches, std::uint64_t length,
                           std::uint32_t min_period, std::uint32_t max_period) {
  TopPeriods top{};
  if (length < 3) return top;
  const auto counted = matches.first(std::min<std::size_t>(matches.size(), kClassicMaxLag + 1));
  const double slope = trend_slope(counted, length - 2);

  std::array<double, std::tuple_size_v<TopPeriods>> values{};
  values.fill(-1);
  for (std::uint32_t lag = min_period; lag < counted.size() && lag <= max_period; ++lag) {
    const double value = static_cast<double>(counted[lag]) - lag * slope;
    if (value <= values.back()) continue;
    std::size_t place = top.size() - 1;
    for (; place > 0 && value > values[place - 1]; --place) {
      values[place] = values[place - 1];
      top[place] = top[place - 1];
    }
    values[place] = value;
    top[place] = lag;
  }
  return top;
}

}  // namespace dnaperiod
