// What the tiles say about a peak. A tile matches wherever indels have moved its copy, and picks its best
// copy even by one base, so votes tell apart multiples that the histogram shows as equal.
#pragma once

#include "periods/lag_sums.hpp"
#include "periods/peak.hpp"

namespace dnaperiod {

/// The tiles that vote for a peak, less those that vote for as many lags beside it.
double votes_for(const LagSums& sums, const Peak& peak);

/// The votes for a peak and its multiples, among which the tiles of a plain array choose by chance.
double votes_with_multiples(const LagSums& sums, const Peak& peak);

/// Whether enough tiles vote for a peak or its multiples to show that long stretches match there.
bool has_witnesses(const LagSums& sums, const Peak& peak);

/// Whether as large a share of its tiles vote for a peak as has_witnesses() asks, however few they are.
bool has_its_share(const LagSums& sums, const Peak& peak);

/// Whether most of the tiles that a peak's area implies vote for that very lag. Those of a sub-unit would
/// find a better match one whole unit away.
bool is_own_array(const LagSums& sums, const Peak& peak);

/// The votes for the first `multiples` of a peak, and for the places one sub-unit to either side of them (the
/// mean of the two sides). They are alike unless the peak is a unit in its own right.
struct CombVotes {
  double on = 0;
  double beside = 0;
};
CombVotes comb_votes(const LagSums& sums, const Peak& peak, const Peak& sub_unit, Lag multiples);

}  // namespace dnaperiod
