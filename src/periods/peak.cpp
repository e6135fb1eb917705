#include "periods/peak.hpp"

#include <algorithm>
#include <cmath>

#include "periods/chance.hpp"

namespace dnaperiod {
namespace {

/// A flank is as wide as its band, but a single lag would be too noisy a yardstick.
constexpr Lag kMinFlankWidth = 4;

/// The best of many widths and multiples is about this many standard deviations too good.
constexpr double kLuckSigmas = 2;

/// A lag that holds this share of a peak is a length that many copies have exactly.
constexpr double kSharpShare = 1.0 / 3;

/// Three copies give half as many pairs at twice their period as at the period; this allows for noise.
constexpr double kRecurringShare = 0.4;

Lag flank_width(Lag radius) { return std::max(2 * radius + 1, kMinFlankWidth); }

double area_over(const LagSums& sums, Lag lag, Lag radius, double floor) {
  const Band band = sums.clip(Band::around(lag, radius));
  const double excess = sums.rate(band) - floor;
  if (excess <= 0) return 0;
  return std::min(1.0, excess * band.width() / ((1 - floor) * tract_inflation(sums, radius)));
}

}  // namespace

double background(const LagSums& sums, Lag lag, Lag radius) {
  const Band band = Band::around(lag, radius);
  const Lag width = flank_width(radius);
  return std::max({sums.baseline(lag), sums.rate(band.before(width)), sums.rate(band.after(width))});
}

double tract_inflation(const LagSums& sums, Lag radius) {
  if (radius == 0) return 1;
  const Band half{1, radius};
  const double flank = sums.rate(half.after(flank_width(radius)));
  const double excess = sums.rate(half) - flank;
  return excess > 0 ? 1 + 2 * radius * excess / (1 - flank) : 1;
}

double band_area(const LagSums& sums, Lag lag, Lag radius) {
  return area_over(sums, lag, radius, background(sums, lag, radius));
}

Peak measure_peak(const LagSums& sums, Lag lag, Lag radius) {
  const double floor = background(sums, lag, radius);
  const double area = area_over(sums, lag, radius, floor);
  if (area == 0) return {.lag = lag, .radius = radius};
  const Band band = sums.clip(Band::around(lag, radius));
  const double noise = chance_deviation(floor, sums.pairs(band)) * band.width() / (1 - floor);
  return {lag, radius, static_cast<float>(area), static_cast<float>(area - kLuckSigmas * noise)};
}

Lag locate_peak(const LagSums& sums, const Peak& peak) {
  const double floor = background(sums, peak.lag, peak.radius);
  Lag centre = peak.lag;
  // The band was found on a coarse grid; the second pass has it centred.
  for (int pass = 0; pass < 2 && peak.radius > 0; ++pass) {
    const Band band = sums.clip(Band::around(centre, peak.radius));
    double mass = 0;
    double moment = 0;
    double summit = 0;
    Lag summit_lag = centre;
    for (Lag lag = band.first; lag <= band.last; ++lag) {
      const double excess = std::max(0.0, sums.matches({lag, lag}) - floor * sums.pairs({lag, lag}));
      mass += excess;
      moment += excess * lag;
      if (excess > summit) {
        summit = excess;
        summit_lag = lag;
      }
    }
    if (summit >= kSharpShare * mass) return summit_lag;
    centre = static_cast<Lag>(std::lround(moment / mass));
  }
  return centre;
}

bool stands_out(const LagSums& sums, Lag lag, Lag radius, double sigmas) {
  const Band band = Band::around(lag, radius);
  const double pairs = sums.pairs(band);
  return pairs > 0 && sums.rate(band) > rare_rate(background(sums, lag, radius), pairs,
                                                  sigmas * tract_inflation(sums, radius));
}

bool recurs(const LagSums& sums, const Peak& peak) {
  const auto shows = [&](Lag radius) {
    return band_area(sums, 2 * peak.lag, radius) >= kRecurringShare * peak.area &&
           stands_out(sums, 2 * peak.lag, radius, kConfirmingSigmas);
  };
  return shows(peak.radius) || shows(std::max(1, 2 * peak.radius));
}

}  // namespace dnaperiod
