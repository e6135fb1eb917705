// What the histogram shows of a tooth, or of a comb of teeth, and how far that can be trusted.
#pragma once

#include <algorithm>
#include <cmath>

#include "periods/lag_sums.hpp"

namespace dnaperiod {

/// The match rate of four equally common bases.
inline constexpr double kEvenRate = 1.0 / 16;
/// That of DNA of two letters. Above it one base dominates, and chance varies only with the others.
inline constexpr double kTwoLetterRate = 0.25;
/// The best of many widths and multiples is about this many standard deviations too good.
inline constexpr double kLuck = 2;
/// The copies of a unit differ in length by up to about one part in this many.
inline constexpr Lag kLengthScatter = 32;

constexpr double square(double x) { return x * x; }

/// A measured value.
struct Estimate {
  double value = 0;
  double variance = 1;

  double deviation() const { return std::sqrt(variance); }
  /// The log-likelihood ratio of this value against 0. It is negative for a negative value.
  double evidence() const { return value * std::abs(value) / (2 * variance); }
};

/// A band of lags that stands out. Indels widen a peak, but keep its area.
struct Peak {
  Lag lag = 0;
  Lag radius = 0;
  double area = 0;
  double merit = 0;  ///< the area, less what luck may have added

  Band band() const { return Band::around(lag, radius); }
  /// Whether the two are lengths of one unit.
  bool touches(const Peak& other) const {
    return std::abs(lag - other.lag) <= radius + other.radius + std::min(lag, other.lag) / kLengthScatter;
  }
  /// The widest radius that leaves room for flanks between this peak's multiples.
  Lag widest() const { return (lag - 1) / 4; }
  /// The radius of its multiple `k`. Indels add up like a random walk, and `lag` may be off by a half.
  Lag radius_at(Lag k) const;
};

/// What a region adds to the noise of chance.
struct Noise {
  /// The factor on the variance that comes from copies beyond the reach.
  double scatter = 1;
  /// A unit is a little like itself at any shift, and every copy repeats these side lobes. They are as large
  /// as chance would be over 1 / `lobes` pairs.
  double lobes = 0;
};

/// The variance of one pair's match, at that rate. Successive dinucleotides share a base, which adds to it.
double chance_variance(double rate);

/// The match rate above that of both flanks, summed over a band, as a share of what a perfect repeat gives.
/// The flanks stop short of the next teeth, which lie `spacing` away.
Estimate tooth_area(const LagSums& sums, Lag lag, Lag radius, Lag spacing, Noise noise = {});

/// The mean area of the first multiples of `unit` below `end`: of as many, from `least` up, as show it best.
Estimate comb_area(const LagSums& sums, const Peak& unit, Lag least, Lag end, Noise noise);

}  // namespace dnaperiod
