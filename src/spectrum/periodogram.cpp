#include "spectrum/periodogram.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace dnaperiod::spectrum {
namespace {

/// A peak is 2 / lags wide in frequency. The first pass takes this many steps to 1 / lags, and so sees at
/// least 95% of each peak's height.
constexpr double kStepsPerPeak = 4;

/// Each summit of the first pass with this share of the best is climbed.
constexpr double kRivalShare = 0.85;

/// The kurtosis of a sparse track is 1 / density, and about twice that where its marks come in runs.
constexpr double kClustering = 2;

}  // namespace

bool Periodogram::assign(const SignalCounts& counts, const Signal& signal) {
  const auto has_pairs = [](const FarCounts& lag) { return lag.pairs != 0; };
  if (static_cast<std::size_t>(std::ranges::count_if(counts.far, has_pairs)) < kMinLags) return false;
  noise_ = Noise(counts, signal.tracks());
  if (noise_.variance(Phase{}) == 0) return false;

  covariances_.assign(counts.far.size(), {0, 0});
  double spread = 0;
  double squared_spread = 0;
  for (std::size_t track = 0; track < signal.tracks(); ++track) {
    const double mean = density_of(counts, track).mean;
    spread += mean * (1 - mean);
    squared_spread += mean * (1 - mean) * mean * (1 - mean);
    for (std::size_t i = 0; i < counts.far.size(); ++i) {
      const FarCounts& lag = counts.far[i];
      if (lag.pairs == 0) continue;
      const auto pairs = static_cast<double>(lag.pairs);
      const double centred =
          static_cast<double>(lag.both[track]) - mean * static_cast<double>(lag.ends[track]);
      covariances_[i] = {covariances_[i].value + centred / pairs + mean * mean, pairs};
    }
  }
  fit_.assign(covariances_, !signal.is_codon());

  double pairs = 0;
  double squared_pairs = 0;
  double lags = 0;
  double squared_lags = 0;
  for (std::size_t i = 0; i < covariances_.size(); ++i) {
    const double weight = covariances_[i].weight;
    pairs += weight;
    squared_pairs += weight * weight;
    lags += weight * static_cast<double>(i);
    squared_lags += weight * static_cast<double>(i * i);
  }
  lag_variance_ = squared_lags / pairs - (lags / pairs) * (lags / pairs);

  // The power's fourth cumulant comes from four sites that make a ring of pairs, and from single pairs.
  const double width = pairs * pairs / squared_pairs;
  const double tracks = spread * spread / squared_spread;
  const double kurtosis = std::max(0.0, kClustering * (spread / squared_spread - 4));
  tail_excess_ = (4 * width * width + kurtosis * kurtosis) / (tracks * pairs);
  return true;
}

double Periodogram::power(Hundredths period) const {
  const Phase step = phase_step(in_bases(period));
  return fit_.explained(step) / (2 * noise_.variance(step));
}

SpectrumPoint Periodogram::strongest(const PeriodBand& band) {
  const double frequency_step = 1 / (kStepsPerPeak * static_cast<double>(covariances_.size()));
  const auto step_at = [frequency_step](Hundredths period) {
    return std::max(Hundredths{1}, static_cast<Hundredths>(period * in_bases(period) * frequency_step));
  };
  coarse_.assign(1, {band.shortest, power(band.shortest)});
  while (coarse_.back().period != band.longest) {
    const Hundredths period = std::min(band.longest, coarse_.back().period + step_at(coarse_.back().period));
    coarse_.push_back({period, power(period)});
  }

  SpectrumPoint best = std::ranges::max(coarse_, {}, &SpectrumPoint::power);
  const double bar = kRivalShare * best.power;
  for (std::size_t i = 0; i < coarse_.size(); ++i) {
    const SpectrumPoint& point = coarse_[i];
    if (point.power <= bar || (i > 0 && coarse_[i - 1].power > point.power) ||
        (i + 1 < coarse_.size() && coarse_[i + 1].power > point.power)) {
      continue;
    }
    const SpectrumPoint summit = climb(point, step_at(point.period), band);
    if (summit.power > best.power) best = summit;
  }
  return best;
}

SpectrumPoint Periodogram::climb(SpectrumPoint start, Hundredths reach, const PeriodBand& band) const {
  SpectrumPoint best = start;
  while (reach > 1) {
    reach = (reach + 1) / 2;
    const Hundredths centre = best.period;
    for (const Hundredths period :
         {centre - std::min(reach, centre - band.shortest), std::min(band.longest, centre + reach)}) {
      const double height = period == centre ? 0 : power(period);
      if (height <= best.power) continue;
      best = {period, height};
      break;
    }
  }
  return best;
}

double Periodogram::chance(double power, const PeriodBand& band) const {
  // At one period the power is exponential, after this step, which takes the excess out of its tail.
  const double stretched = power * (1 + tail_excess_ / 2);
  const double level = 2 * stretched / (1 + std::sqrt(1 + tail_excess_ * stretched));
  const double at_start = decay(level);

  // Rice's formula gives the mean number of times that the curve then climbs through that level.
  const double frequencies = 1 / in_bases(band.shortest) - 1 / in_bases(band.longest);
  const double crossings = 2 * frequencies * std::sqrt(std::numbers::pi * lag_variance_ * level) * at_start;
  return at_start + (1 - at_start) * rise(crossings);
}

}  // namespace dnaperiod::spectrum
