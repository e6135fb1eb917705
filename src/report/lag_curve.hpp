#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace dnaperiod::report {

struct LagPoint {
  std::uint32_t lag;
  float excess;
};

/// A histogram in a bounded number of points.
struct LagCurve {
  std::vector<LagPoint> points;
  std::uint32_t exact_to = 0;  ///< past this lag, a point is the highest of `step` lags
  std::uint32_t step = 1;
};

/// `excess` is by lag, as PeriodCaller gives it, for a region of `length` positions.
LagCurve lag_curve(std::span<const float> excess, std::uint64_t length);

}  // namespace dnaperiod::report
