// What a base costs outside any array.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "arrays/model.hpp"

namespace dnaperiod::arrays {

/// It depends on the base's share among those within this distance.
inline constexpr Position kNeighbourhood = 200;
/// A neighbourhood is counted in quarters, since a non-base is a quarter of each base.
inline constexpr Position kQuarters = 4 * (2 * kNeighbourhood + 1);
inline constexpr Bits kCostStep = kBit / 8;

/// The cost in those steps, by the base's count. A share is drawn a fifth of the way towards a quarter, and
/// held within bounds, so that an array of one or two letters is not its own excuse.
inline constexpr auto kStepsByCount = [] {
  std::array<std::uint8_t, kQuarters + 1> steps{};
  for (std::size_t count = 0; count < steps.size(); ++count) {
    const double share = std::clamp(0.25 + (static_cast<double>(count) / kQuarters - 0.25) * 0.8, 0.08, 0.39);
    steps[count] = static_cast<std::uint8_t>((cost_of(share) + kCostStep / 2) / kCostStep);
  }
  return steps;
}();

}  // namespace dnaperiod::arrays
