// The options of `spectrum`, and their values as users type them.
#pragma once

#include <string_view>
#include <vector>

#include "spectrum/periodogram.hpp"

namespace dnaperiod::spectrum {

struct Settings {
  std::vector<Signal> signals;  ///< the sets of dinucleotides
  PeriodBand band;
  LagRange lags;
  bool full = false;
  bool pool = false;
};

// These throw Error.
/// Adds the default signal if there is none, and checks that the options go together.
void complete(Settings& settings, bool do_windows_overlap);
Signal parse_signal(std::string_view typed);
PeriodBand parse_band(std::string_view typed);
LagRange parse_lags(std::string_view typed);

}  // namespace dnaperiod::spectrum
