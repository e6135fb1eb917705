#include "spectrum/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace dnaperiod::spectrum {
namespace {

constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();
constexpr Reading kNoReading{kMissing, kMissing, kMissing};

}  // namespace

void Tally::add(const Tally& other) {
  signals.resize(std::max(signals.size(), other.signals.size()));
  for (std::size_t signal = 0; signal < other.signals.size(); ++signal) {
    signals[signal].add(other.signals[signal]);
  }
  regions += other.regions;
}

void Tally::clear() {
  for (SignalCounts& counts : signals) counts.clear();
  regions = 0;
}

Analysis::Analysis(std::span<const Signal> signals, const PeriodBand& band, const LagRange& lags) {
  searches_.emplace_back(Search{codon_signal(), kCodonBand, lags});
  for (const Signal& signal : signals) searches_.emplace_back(Search{signal, band, lags});
}

void Analysis::count(const PieceView& piece, cpu::SignalScratch& scratch, Tally& tally) const {
  const Segment& segment = piece.segment;
  const LagRange& lags = search(0).lags;
  // A region too short for any pair has no say in a pool's composition either.
  const std::uint64_t before = piece.own.interval.start - piece.region_start;
  if (before + (segment.context_length - segment.start) <= lags.first) return;

  tally.signals.resize(size());
  tally.regions += static_cast<std::uint64_t>(piece.is_last);
  for (std::size_t signal = 0; signal < size(); ++signal) {
    cpu::count_signal(piece.context.subspan(segment.start_word()), segment.length, search(signal).signal,
                      lags, scratch, tally.signals[signal]);
  }
}

bool Analysis::prepare(std::size_t signal, const Tally& tally, Periodogram& periodogram) const {
  return tally.regions != 0 && periodogram.assign(tally.signals[signal], search(signal).signal);
}

Reading Analysis::read(std::size_t signal, const Tally& tally, const Periodogram& periodogram,
                       const SpectrumPoint& point) const {
  return {in_bases(point.period), point.power,
          searches_[signal].p_value(tally.signals[signal], tally.regions, periodogram, point.power)};
}

Reading Analysis::strongest(std::size_t signal, const Tally& tally, Periodogram& scratch) const {
  if (!prepare(signal, tally, scratch)) return kNoReading;
  return read(signal, tally, scratch, scratch.strongest(search(signal).band));
}

std::vector<Reading> Analysis::curve(std::size_t signal, const Tally& tally, Periodogram& scratch) const {
  if (!prepare(signal, tally, scratch)) return {kNoReading};
  std::vector<Reading> readings;
  const PeriodBand& band = search(signal).band;
  for (Hundredths period = band.shortest; period <= band.longest; ++period) {
    readings.push_back(read(signal, tally, scratch, {period, scratch.power(period)}));
  }
  return readings;
}

double Analysis::power_for(double p_value, std::size_t signal, const Tally& tally,
                           Periodogram& scratch) const {
  if (!prepare(signal, tally, scratch)) return kMissing;
  double power = 0;
  for (int exponent = 10; exponent >= -10; --exponent) {
    const double higher = power + std::ldexp(1, exponent);
    if (read(signal, tally, scratch, {0, higher}).p_value > p_value) power = higher;
  }
  return power;
}

}  // namespace dnaperiod::spectrum
