#pragma once

#include <vector>

#include "counts/screen.hpp"
#include "periods/teeth.hpp"

namespace dnaperiod {

/// Peaks with less than this share of the best area are mostly its side lobes.
inline constexpr double kLeastShare = 0.04;

/// The bands up to `last_lag` that may be teeth of a comb, in order of lag. No two overlap. A known `screen`
/// saves time, and changes nothing.
void find_peaks(const LagSums& sums, Lag last_lag, const Screen& screen, std::vector<Peak>& peaks);

/// By what factor the histogram varies more than chance, as an array with a unit beyond the reach makes it.
double measure_scatter(const LagSums& sums);

}  // namespace dnaperiod
