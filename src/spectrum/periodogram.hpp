// The power of a signal by period, as docs/spectrum.md defines it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "spectrum/noise.hpp"
#include "spectrum/signal.hpp"
#include "spectrum/wave_fit.hpp"

namespace dnaperiod::spectrum {

/// A period in hundredths of a base pair, the grid that is searched.
using Hundredths = std::uint32_t;

constexpr double in_bases(Hundredths period) { return period / 100.0; }

/// Periods from 2 bp up, both ends included.
struct PeriodBand {
  Hundredths shortest = 800;
  Hundredths longest = 1400;
};

inline constexpr PeriodBand kCodonBand{300, 300};

/// Fewer lags than this leave too little beside the seven terms that are fitted.
inline constexpr std::size_t kMinLags = 12;

/// One signal, and where to look for it.
struct Search {
  Signal signal;
  PeriodBand band;
  LagRange lags;
};

struct SpectrumPoint {
  Hundredths period;
  double power;
};

/// It holds scratch memory, and serves one thread at a time.
class Periodogram {
 public:
  /// False if there is nothing to measure: too few lags have pairs, or all sites are alike. The other methods
  /// need it to have been true.
  [[nodiscard]] bool assign(const SignalCounts& counts, const Signal& signal);

  /// Chance gives 1 on average.
  double power(Hundredths period) const;

  SpectrumPoint strongest(const PeriodBand& band);

  /// How often chance reaches this power anywhere in the band, by a formula for long sequences.
  double chance(double power, const PeriodBand& band) const;

  /// How much heavier the tail of chance is than in an endless sequence: the variance of the power, less 1.
  double tail_excess() const { return tail_excess_; }

 private:
  SpectrumPoint climb(SpectrumPoint start, Hundredths reach, const PeriodBand& band) const;

  std::vector<Observation> covariances_;
  std::vector<SpectrumPoint> coarse_;
  WaveFit fit_;
  Noise noise_;
  double lag_variance_ = 0;
  double tail_excess_ = 0;
};

}  // namespace dnaperiod::spectrum
