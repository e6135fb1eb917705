// Motifs, discords and quantiles of a matrix profile of either kind.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "pipeline/gpu_policy.hpp"
#include "profile/order_kernels.hpp"
#include "profile/window_search.hpp"

namespace dnaperiod::profile {

inline constexpr std::array<std::uint64_t, 7> kPercentiles = {0, 5, 25, 50, 75, 95, 100};

struct Quantiles {
  std::uint64_t windows = 0;
  std::uint64_t scored = 0;
  /// For p percent of n values, the ceil(p x n / 100)-th smallest, or the first. NaN if there are none.
  std::array<double, kPercentiles.size()> values{};
};

/// Windows by their number, the best first.
struct TopWindows {
  std::vector<std::uint64_t> motifs;
  std::vector<std::uint64_t> discords;
};

/// The windows that overlap one window, and those that overlap its match.
struct Overlaps {
  Range own;
  Range of_match;
};

/// Values are +0 or more, or NaN where a window has none.
class Ranking {
 public:
  explicit Ranking(GpuPolicy& gpu) : gpu_(gpu) {}

  Quantiles quantiles(std::span<const double> values);

  /// Takes the nearest and the farthest window in turn, the first of equals, up to `count` of each. A window
  /// is out once it overlaps one that has been taken, or the match of a motif.
  TopWindows top(std::vector<double> distances, std::uint64_t count,
                 const std::function<Overlaps(std::uint64_t)>& overlaps);

 private:
  template <typename Use>
  auto with_kernels(std::size_t values, const Use& use);

  GpuPolicy& gpu_;
  OnDemand<OrderKernels> gpu_kernels_;
};

}  // namespace dnaperiod::profile
