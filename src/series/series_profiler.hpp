// The z-normalised Euclidean matrix profile of a numeric series.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "profile/dispatcher.hpp"
#include "series/diagonal_search.hpp"

namespace dnaperiod::series {

/// Each window's nearest neighbour. The distance is NaN where it has none.
struct Profile {
  std::vector<double> distances;
  std::vector<std::uint32_t> neighbours;
};

/// About how many pairs of windows a series has.
double count_pairs(std::size_t values, std::uint32_t window);

profile::Forecast forecast_pairs(double pairs);

/// It serves one thread. After an exception it can only be destroyed.
class SeriesProfiler {
 public:
  explicit SeriesProfiler(profile::Dispatcher& dispatcher) : dispatcher_(dispatcher) {}

  /// A value that is not finite is missing. `window` is from kMinWindow to the number of values, which is
  /// kMaxValues at most.
  Profile compute(std::span<const double> values, std::uint32_t window, const PairsDone& report);

 private:
  profile::Dispatcher& dispatcher_;
  profile::OnDemand<DiagonalSearcher> gpu_;
};

}  // namespace dnaperiod::series
