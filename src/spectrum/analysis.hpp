#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "pipeline/region_handler.hpp"
#include "spectrum/calibration.hpp"
#include "spectrum/periodogram.hpp"
#include "spectrum/signal_counter.hpp"

namespace dnaperiod::spectrum {

/// The counts of each of an analysis's signals, over one region or a pool of them.
struct Tally {
  std::vector<SignalCounts> signals;
  std::uint64_t regions = 0;  ///< those long enough to have pairs

  void add(const Tally& other);
  void clear();
};

/// The codon signal and then some sets of dinucleotides, all in one range of lags. Any thread may call it.
class Analysis {
 public:
  Analysis(std::span<const Signal> signals, const PeriodBand& band, const LagRange& lags);

  std::size_t size() const { return searches_.size(); }
  const Search& search(std::size_t signal) const { return searches_[signal].search(); }

  /// Adds a piece, whose context must reach the last lag.
  void count(const PieceView& piece, cpu::SignalScratch& scratch, Tally& tally) const;

  Reading strongest(std::size_t signal, const Tally& tally, Periodogram& scratch) const;

  /// A reading for each period of the band, or the one that says that there is nothing to measure.
  std::vector<Reading> curve(std::size_t signal, const Tally& tally, Periodogram& scratch) const;

  /// The power whose p-value that is; NaN where there is nothing to measure.
  double power_for(double p_value, std::size_t signal, const Tally& tally, Periodogram& scratch) const;

 private:
  bool prepare(std::size_t signal, const Tally& tally, Periodogram& periodogram) const;
  Reading read(std::size_t signal, const Tally& tally, const Periodogram& periodogram,
               const SpectrumPoint& point) const;

  std::deque<Calibration> searches_;
};

}  // namespace dnaperiod::spectrum
