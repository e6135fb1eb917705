#pragma once

#include <optional>
#include <span>

#include "periods/lag_sums.hpp"
#include "periods/peak.hpp"

namespace dnaperiod {

/// The best-voted peak up to `last_lag` that the arrays of `units` do not explain. The search misses a second
/// array whose peak has a multiple of the first one's period for a flank; its tiles still point to it.
std::optional<Peak> find_hidden_peak(const LagSums& sums, std::span<const Peak> units, Lag last_lag);

}  // namespace dnaperiod
