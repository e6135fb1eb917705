#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "io/write/columns.hpp"
#include "pipeline/piece.hpp"
#include "spectrum/calibration.hpp"
#include "spectrum/periodogram.hpp"
#include "spectrum/signal_counter.hpp"

namespace dnaperiod::spectrum {

/// What a row says of a signal. All three are NaN where there is nothing to measure.
struct Row {
  double period;
  double power;
  double p_value;
};

inline constexpr Precision kPeriodPrecision{std::chars_format::fixed, 2};
inline constexpr Precision kPowerPrecision{std::chars_format::general, 3};
inline constexpr std::tuple kColumns{DNAPERIOD_COLUMN(period, kPeriodPrecision),
                                     DNAPERIOD_COLUMN(power, kPowerPrecision),
                                     DNAPERIOD_COLUMN(p_value, kPowerPrecision)};

struct CountingScratch {
  std::vector<Word> words;
  cpu::SignalScratch signal;
};

/// The counts of each of an analysis's signals, over one region or a pool of them.
struct Counts {
  std::vector<SignalCounts> signals;
  std::uint64_t regions = 0;  ///< those long enough to have pairs

  void add(const Counts& other);
  void clear();
};

/// The codon signal and then some sets of dinucleotides, all in one range of lags. Any thread may call it.
class Analysis {
 public:
  Analysis(std::span<const Signal> signals, const PeriodBand& band, const LagRange& lags);

  std::size_t size() const { return searches_.size(); }
  const Search& search(std::size_t signal) const { return searches_[signal].search(); }

  Context context() const { return {0, search(0).lags.last + std::uint64_t{1}}; }
  /// Adds a batch's piece of that number.
  void count(const PieceBatch& batch, std::size_t number, CountingScratch& scratch, Counts& counts) const;

  Row strongest(std::size_t signal, const Counts& counts, Periodogram& scratch) const;

  /// A row for each period of the band, or the one that says that there is nothing to measure.
  std::vector<Row> curve(std::size_t signal, const Counts& counts, Periodogram& scratch) const;

  /// The power whose p-value that is; NaN where there is nothing to measure.
  double power_for(double p_value, std::size_t signal, const Counts& counts, Periodogram& scratch) const;

 private:
  bool prepare(std::size_t signal, const Counts& counts, Periodogram& periodogram) const;
  Row row_at(std::size_t signal, const Counts& counts, const Periodogram& periodogram,
             const SpectrumPoint& point) const;

  std::deque<Calibration> searches_;
};

}  // namespace dnaperiod::spectrum
