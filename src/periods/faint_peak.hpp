// A peak that no tiles bear out rests on the histogram alone, which can mislead in two ways.
#pragma once

#include "periods/lag_sums.hpp"
#include "periods/peak.hpp"

namespace dnaperiod {

/// Whether `peak` is no higher than the scatter of the lags around it would make one of `last_lag` lags.
/// Copies that lie beyond the reach repeat every chance likeness, which makes that scatter far wider than
/// chance.
bool is_scatter(const LagSums& sums, const Peak& peak, Lag last_lag);

/// The shortest whole fraction of a short, faint `peak` whose other multiples show too, near and far; or else
/// the peak's own lag. Favoured words and protein helices lift single multiples of a genome's period above
/// the rest.
Lag comb_unit(const LagSums& sums, const Peak& peak);

}  // namespace dnaperiod
