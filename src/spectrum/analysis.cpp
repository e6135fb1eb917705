#include "spectrum/analysis.hpp"

#include <algorithm>
#include <cmath>

namespace dnaperiod::spectrum {
namespace {

constexpr Row kNoRow{kMissing, kMissing, kMissing};

}  // namespace

void Counts::add(const Counts& other) {
  signals.resize(std::max(signals.size(), other.signals.size()));
  for (std::size_t signal = 0; signal < other.signals.size(); ++signal) {
    signals[signal].add(other.signals[signal]);
  }
  regions += other.regions;
}

void Counts::clear() {
  for (SignalCounts& counts : signals) counts.clear();
  regions = 0;
}

Analysis::Analysis(std::span<const Signal> signals, const PeriodBand& band, const LagRange& lags) {
  searches_.emplace_back(Search{codon_signal(), kCodonBand, lags});
  for (const Signal& signal : signals) searches_.emplace_back(Search{signal, band, lags});
}

void Analysis::count(const PieceBatch& batch, std::size_t number, CountingScratch& scratch,
                     Counts& counts) const {
  const Piece& piece = batch.pieces()[number];
  const Interval ahead = piece.within(context());
  const LagRange& lags = search(0).lags;
  // A region too short for any pair has no say in a pool's composition either.
  if (ahead.end - piece.region_start <= lags.first) return;
  counts.signals.resize(size());
  counts.regions += static_cast<std::uint64_t>(piece.is_last);
  const std::span<const Word> words = batch.read(number, ahead, scratch.words);
  for (std::size_t signal = 0; signal < size(); ++signal) {
    cpu::count_signal(words, piece.own.length(), search(signal).signal, lags, scratch.signal,
                      counts.signals[signal]);
  }
}

bool Analysis::prepare(std::size_t signal, const Counts& counts, Periodogram& periodogram) const {
  return counts.regions != 0 && periodogram.assign(counts.signals[signal], search(signal).signal);
}

Row Analysis::row_at(std::size_t signal, const Counts& counts, const Periodogram& periodogram,
                     const SpectrumPoint& point) const {
  return {in_bases(point.period), point.power,
          searches_[signal].p_value(counts.signals[signal], counts.regions, periodogram, point.power)};
}

Row Analysis::strongest(std::size_t signal, const Counts& counts, Periodogram& scratch) const {
  if (!prepare(signal, counts, scratch)) return kNoRow;
  return row_at(signal, counts, scratch, scratch.strongest(search(signal).band));
}

std::vector<Row> Analysis::curve(std::size_t signal, const Counts& counts, Periodogram& scratch) const {
  if (!prepare(signal, counts, scratch)) return {kNoRow};
  std::vector<Row> rows;
  const PeriodBand& band = search(signal).band;
  for (Hundredths period = band.shortest; period <= band.longest; ++period) {
    rows.push_back(row_at(signal, counts, scratch, {period, scratch.power(period)}));
  }
  return rows;
}

double Analysis::power_for(double p_value, std::size_t signal, const Counts& counts,
                           Periodogram& scratch) const {
  if (!prepare(signal, counts, scratch)) return kMissing;
  double power = 0;
  for (int exponent = 10; exponent >= -10; --exponent) {
    const double higher = power + std::ldexp(1, exponent);
    if (row_at(signal, counts, scratch, {0, higher}).p_value > p_value) power = higher;
  }
  return power;
}

}  // namespace dnaperiod::spectrum
