// The z-normalised Euclidean matrix profile of a numeric series.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pipeline/gpu_policy.hpp"
#include "series/diagonal_search.hpp"

namespace dnaperiod::series {

/// Each window's nearest neighbour. The distance is NaN where it has none.
struct Profile {
  std::vector<double> distances;
  std::vector<std::uint32_t> neighbours;
};

/// About how many pairs of windows a series has.
double count_pairs(std::size_t values, std::uint32_t window);

Seconds seconds_for_pairs(double pairs);

/// It serves one thread. After an exception it can only be destroyed.
class SeriesProfiler {
 public:
  explicit SeriesProfiler(GpuPolicy& gpu) : gpu_(gpu) {}

  /// A value that is not finite is missing. `window` is from kMinWindow to the number of values, which is
  /// kMaxValues at most.
  Profile compute(std::span<const double> values, std::uint32_t window, const PairsDone& report);

 private:
  GpuPolicy& gpu_;
  OnDemand<DiagonalSearcher> gpu_searcher_;
};

}  // namespace dnaperiod::series
