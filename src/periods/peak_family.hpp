// One array makes a whole family of peaks: its period, the multiples and sub-units of that, and side lobes.
// In all of these, `peaks` are in order of lag.
#pragma once

#include <span>
#include <vector>

#include "periods/lag_sums.hpp"
#include "periods/peak.hpp"

namespace dnaperiod {

/// Whether `peak` is longer than `unit` and shows again one `unit` earlier or later, as everything does in
/// the histogram of that unit's array.
bool echoes(const LagSums& sums, const Peak& peak, const Peak& unit);

/// The shortest unit of which `peak` is a plain multiple, or else `peak`.
Peak fold(const LagSums& sums, std::span<const Peak> peaks, Peak peak);

/// The higher-order unit that the tiles prefer to `unit`, or else `unit`.
Peak elect(const LagSums& sums, std::span<const Peak> peaks, const Peak& unit);

/// Appends the clear sub-units of `period` to `units`, shortest first.
void add_sub_units(const LagSums& sums, std::span<const Peak> peaks, const Peak& period,
                   std::vector<Peak>& units);

/// Whether two peaks are too close to be different periods.
bool are_neighbours(const Peak& a, const Peak& b);

/// Whether the tiles single out `peak` from among the multiples of `unit`: it is a second array or a variant.
bool stands_alone(const LagSums& sums, const Peak& peak, const Peak& unit);

/// Whether an array of `unit` accounts for `peak`: as a neighbour, a plain multiple or a side lobe.
bool accounts_for(const LagSums& sums, const Peak& unit, const Peak& peak);

}  // namespace dnaperiod
