#pragma once

#include <vector>

#include "cli/command_line.hpp"
#include "spectrum/periodogram.hpp"

namespace dnaperiod::cli {

/// The options that only `spectrum` has.
struct SpectrumSettings {
  std::vector<spectrum::Signal> signals;  ///< the sets of dinucleotides
  spectrum::PeriodBand band;
  spectrum::LagRange lags;
  bool full = false;
  bool pool = false;

  void declare(CommandLine& line);

  /// Fills in the default signal. Throws UsageError if the lags cannot show the periods.
  void complete();
};

}  // namespace dnaperiod::cli
