#pragma once

#include "periods/lag_sums.hpp"

namespace dnaperiod {

/// The strength of period 1, or 0. A run of one base makes a plateau and no peak, so it has a rule of its
/// own.
double homopolymer_strength(const LagSums& sums);

}  // namespace dnaperiod
