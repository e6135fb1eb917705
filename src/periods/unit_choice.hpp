#pragma once

#include <span>
#include <vector>

#include "periods/teeth.hpp"

namespace dnaperiod {

/// The units of one array.
struct Units {
  std::vector<Peak> peaks;  ///< the period, and then ever shorter sub-units
  double doubt = 0;         ///< the odds that the period or the monomer is wrong

  const Peak& period() const { return peaks.front(); }
  const Peak& monomer() const { return peaks.back(); }
};

/// The odds for a log-odds of 0 or less, and else 1.
double doubt_from(double log_odds);

/// Chooses an array's units among the peaks of a histogram, by the comparisons of hypotheses.hpp.
struct UnitChoice {
  const LagSums& sums;
  std::span<const Peak> peaks;  ///< in order of lag

  /// The shortest unit of which `peak` is a multiple that repeats no better.
  Peak fold(const Peak& peak) const;
  /// The array of a folded peak. Where two arrays share that peak, it is the one of the shorter period.
  Units array_of(const Peak& unit) const;

 private:
  /// The multiple of `unit`, or `unit` itself, that repeats best.
  Peak elect(const Peak& unit) const;
  /// The odds that another peak of its array should have been the period.
  double rival_doubt(const Peak& period) const;
};

}  // namespace dnaperiod
