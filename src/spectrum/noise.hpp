#pragma once

#include <array>
#include <cstddef>

#include "simd/portable_math.hpp"
#include "spectrum/signal.hpp"

namespace dnaperiod::spectrum {

/// The share of sites that a track marks, among those that make the pairs of the lag range.
struct Density {
  double mean = 0;
  double variance = 0;  ///< from place to place, or from record to record: the mean covariance of the range
};

/// `counts` must have far pairs.
Density density_of(const SignalCounts& counts, std::size_t track);

/// What chance makes of a signal's covariance, given the region's own composition: how dense the marks are,
/// how they cluster, and how their density varies.
class Noise {
 public:
  Noise() = default;

  /// `counts` must have far pairs.
  Noise(const SignalCounts& counts, std::size_t tracks);

  /// The variance that one pair of sites adds to a wave with this step. It is 0 only if all sites are alike.
  double variance(const Phase& step) const;

 private:
  /// How the chance errors of two far lags vary together, by the distance between the lags.
  std::array<double, 2 * kNearLags + 1> shared_{};
  double floor_ = 0;
};

}  // namespace dnaperiod::spectrum
