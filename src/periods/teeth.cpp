#include "periods/teeth.hpp"

#include <algorithm>

namespace dnaperiod {
namespace {

/// A flank is twice as wide as its band, but a few lags would be too noisy a yardstick.
constexpr Lag kMinFlank = 16;
/// More teeth than this add little, as indels blur them.
constexpr Lag kMaxTeeth = 12;

/// A genome's taste for certain words makes peaks of about this area at lag 0, which fade out by this lag.
constexpr double kWordArea = 0.06;
constexpr double kWordReach = 14;

/// Two equal tracts make a false peak of half the area that they add at lag 0: 2.5 times this share of it.
constexpr double kTractPairShare = 0.2;
/// The many tracts of a long region lie at all distances, so only one pair counts, of at most this length.
constexpr double kLongestTract = 500;

/// The area that runs of one base and microsatellites add to a band around lag 0, beyond doubt.
double tract_area(const LagSums& sums, Lag radius) {
  if (radius == 0) return 0;
  const Band half{1, radius};
  const double flank = sums.rate(half.after(std::max(kMinFlank, 2 * radius)));
  const double doubt = std::sqrt(chance_variance(flank) / std::max(1.0, sums.pairs(half)));
  return 2 * radius * std::max(0.0, sums.rate(half) - flank - doubt);
}

}  // namespace

Lag Peak::radius_at(Lag k) const {
  if (k == 1 || radius == 0) return std::min(radius, widest());
  return std::min(widest(), static_cast<Lag>(radius * std::sqrt(k) + k / 2.0));
}

double chance_variance(double rate) {
  const double base_rate = std::sqrt(rate);
  return rate * (1 - rate) * (1 + 2 * base_rate / (1 + base_rate));
}

Estimate tooth_area(const LagSums& sums, Lag lag, Lag radius, Lag spacing, Noise noise) {
  const Band band = sums.clip(Band::around(lag, radius));
  const Lag flank = std::max(1, std::min(std::max(kMinFlank, 2 * band.width()), spacing - band.width()));
  const Band all{band.first - flank, band.last + flank};
  const double pairs = sums.pairs(band);
  const double flank_pairs = sums.pairs(all) - pairs;
  if (pairs <= 0 || flank_pairs <= 0) return {};
  const double rate = sums.matches(band) / pairs;
  const double floor = (sums.matches(all) - sums.matches(band) + 0.5) / (flank_pairs + 1);

  // Small counts have a long upper tail. The variance a third of the way up to the rate allows for it.
  const double root = (2 * std::sqrt(std::max(floor, kEvenRate)) + std::sqrt(rate)) / 3;
  const double draws = noise.scatter * (1 / pairs + 1 / flank_pairs) + noise.lobes / band.width();
  // Tracts match at neighbouring lags too, so those do not vary independently.
  const double tracts = tract_area(sums, radius);
  const double chance = chance_variance(square(root)) * draws *
                        square(band.width() * (1 + tracts) / (1 - std::min(floor, kTwoLetterRate)));
  const double words = kWordArea * square(std::max(0.0, 1 - lag / kWordReach));
  const double tract_pair = kTractPairShare * std::min(tracts, kLongestTract * square(band.width()) / pairs);
  return {std::min(1.0, (rate - floor) * band.width() / (1 - floor)),
          chance + square(words) + square(tract_pair)};
}

Estimate comb_area(const LagSums& sums, const Peak& unit, Lag least, Lag end, Noise noise) {
  Estimate best{-1, 1};
  double sum = 0;
  double weight = 0;
  for (Lag k = 1; k <= kMaxTeeth && k * unit.lag < end; ++k) {
    const Estimate tooth = tooth_area(sums, k * unit.lag, unit.radius_at(k), unit.lag, noise);
    sum += tooth.value / tooth.variance;
    weight += 1 / tooth.variance;
    const Estimate comb{sum / weight, 1 / weight};
    if (k <= least || comb.evidence() > best.evidence()) best = comb;
  }
  return best;
}

}  // namespace dnaperiod
