#pragma once

#include "periods/lag_sums.hpp"

namespace dnaperiod {

/// A band of lags whose match rate stands out. Indels smear a peak, but keep its area.
struct Peak {
  Lag lag = 0;
  Lag radius = 0;
  float area = 0;   ///< as band_area() measures it
  float merit = 0;  ///< the area less what chance may have added: peaks are ranked by this

  Band band() const { return Band::around(lag, radius); }

  /// The widest radius that leaves room for flanks between this peak's multiples.
  Lag widest_radius() const { return (lag - 1) / 4; }
};

/// The bar, in standard deviations, for a band that is named in advance and not searched for.
inline constexpr double kConfirmingSigmas = 3;

/// The rate that a band has to beat: that of its higher flank, or the baseline if that is higher still. So a
/// slope or a step makes no peak.
double background(const LagSums& sums, Lag lag, Lag radius);

/// The area that a band of `radius` would have at lag 0, where every pair matches; at least 1. Tracts of low
/// complexity match at nearby lags too, and inflate both the area of a wide band and its noise by this
/// factor.
double tract_inflation(const LagSums& sums, Lag radius);

/// The rate above the background, summed over a band, as a share of what a perfect repeat would give.
double band_area(const LagSums& sums, Lag lag, Lag radius);

/// A band as a peak, whether it stands out or not.
Peak measure_peak(const LagSums& sums, Lag lag, Lag radius);

/// The lag that stands for a peak: its summit if that is sharp, or else its centre of mass.
Lag locate_peak(const LagSums& sums, const Peak& peak);

/// Whether a band beats its background by `sigmas` standard deviations of chance.
bool stands_out(const LagSums& sums, Lag lag, Lag radius, double sigmas);

/// Whether a peak shows again at twice its lag, as that of three or more copies does.
bool recurs(const LagSums& sums, const Peak& peak);

}  // namespace dnaperiod
