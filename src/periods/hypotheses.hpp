// The comparisons that a call is made of. Each gives the log-odds of one hypothesis against another: the
// evidence for it, less a penalty for what it is free to choose.
#pragma once

#include "periods/teeth.hpp"

namespace dnaperiod {

/// The helices of proteins and of DNA add up to this much area to single teeth, up to this lag.
inline constexpr double kHelixArea = 0.02;
inline constexpr Lag kHelixReach = 30;

/// A comb at the multiples of `unit`, against nothing.
double comb_odds(const LagSums& sums, const Peak& unit, Noise noise);

/// Runs of one base make a plateau, and no comb.
struct Plateau {
  double strength;
  double odds;  ///< against nothing
};

Plateau find_plateau(const LagSums& sums);

/// A quick test, which is false only if those odds are negative.
bool may_have_plateau(const GaplessCounts& counts, const RepeatTiles& tiles);

/// A second comb at the multiples of `longer`, against the comb of `unit` alone.
double higher_order_odds(const LagSums& sums, const Peak& longer, const Peak& unit);

/// `part` as a sub-unit of `whole`, against a chance likeness within it. `period` is that of their array.
double sub_unit_odds(const LagSums& sums, const Peak& part, const Peak& whole, const Peak& period);

/// For a `longer` peak on the comb of `unit`: one array, against two whose teeth meet there.
double one_array_odds(const LagSums& sums, const Peak& longer, const Peak& unit);

/// The area of the teeth that lie one `unit` from `peak`. All of an array's histogram recurs at its period.
double echo_area(const LagSums& sums, const Peak& peak, const Peak& unit);

/// Whether `longer` has that echo, or lies where indels have blurred it.
bool may_be_on_comb(const LagSums& sums, const Peak& longer, const Peak& unit);

/// Whether three or more copies fill the region without a fault. Fewer may hide their faults by chance.
bool is_flawless(const LagSums& sums, const Peak& peak);

/// The tiles that vote for a peak, beyond those that vote for its flanks.
double votes_for(const LagSums& sums, const Peak& peak);

}  // namespace dnaperiod
