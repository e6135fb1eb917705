// The reduction and the selection, over the distances of a profile.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace dnaperiod::profile {

/// The first places of the least and the greatest of some values. Merging works in any order.
struct Extremes {
  struct Place {
    double value;
    std::uint64_t index;
  };

  static constexpr std::uint64_t kNowhere = std::numeric_limits<std::uint64_t>::max();

  Place least{0, kNowhere};
  Place greatest{0, kNowhere};

  /// NaN is no value.
  static constexpr Extremes of(double value, std::uint64_t index) {
    return value >= 0 ? Extremes{{value, index}, {value, index}} : Extremes{};
  }

  constexpr bool empty() const { return least.index == kNowhere; }

  constexpr Extremes merged(const Extremes& other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    const bool keeps_least =
        least.value == other.least.value ? least.index < other.least.index : least.value < other.least.value;
    const bool keeps_greatest = greatest.value == other.greatest.value
                                    ? greatest.index < other.greatest.index
                                    : greatest.value > other.greatest.value;
    return {keeps_least ? least : other.least, keeps_greatest ? greatest : other.greatest};
  }
};

/// Distances are +0 or more, or NaN where a window has none. Any number of threads may call it.
class OrderKernels {
 public:
  static constexpr std::size_t kBlock = 4096;

  virtual ~OrderKernels() = default;

  /// The extremes of each kBlock distances.
  virtual std::vector<Extremes> reduce(std::span<const double> distances) = 0;

  /// For each rank k, the (k + 1)-th smallest. The ranks ascend, and are below the number of distances
  /// that are not NaN.
  virtual std::vector<double> select(std::span<const double> distances,
                                     std::span<const std::uint64_t> ranks) = 0;
};

}  // namespace dnaperiod::profile
