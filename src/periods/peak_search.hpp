#pragma once

#include <vector>

#include "periods/lag_sums.hpp"
#include "periods/peak.hpp"

namespace dnaperiod {

/// The bar, in standard deviations, that chance very seldom passes at any lag up to `last_lag`.
double search_sigmas(Lag last_lag);

/// Whether every pair at `lag` matches, and they are too many for chance.
bool is_exact(const LagSums& sums, Lag lag);

/// Replaces `peaks` with those up to `last_lag` that stand out from chance: in order of lag, each at its best
/// width, none overlapping. Peaks that are slight beside the best one from `min_period` up are left out.
void find_peaks(const LagSums& sums, Lag min_period, Lag last_lag, std::vector<Peak>& peaks);

}  // namespace dnaperiod
