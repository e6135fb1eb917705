#include "report/lag_curve.hpp"

#include <algorithm>
#include <cmath>

#include "sequence/packed_sequence.hpp"

namespace dnaperiod::report {
namespace {

/// This many lags get a point each, and the rest share as many points again: all of the default reach is
/// exact.
constexpr std::uint32_t kExactLags = 3000;

}  // namespace

LagCurve lag_curve(std::span<const float> excess, std::uint64_t length) {
  // The last lags of a short region have so few pairs that their noise would set the scale.
  const auto end = static_cast<std::uint32_t>(std::min<std::uint64_t>(excess.size(), length - length / 4));
  LagCurve curve;
  curve.exact_to = kExactLags;
  if (end > kExactLags + 1)
    curve.step = static_cast<std::uint32_t>(ceil_div(end - 1 - kExactLags, kExactLags));
  std::uint32_t next_point = 0;
  for (std::uint32_t lag = 1; lag < end; ++lag) {
    if (std::isnan(excess[lag])) continue;
    if (lag >= next_point) {
      curve.points.push_back({lag, excess[lag]});
      next_point = lag + (lag > kExactLags ? curve.step : 1);
    } else if (excess[lag] > curve.points.back().excess) {
      curve.points.back() = {lag, excess[lag]};
    }
  }
  return curve;
}

}  // namespace dnaperiod::report
