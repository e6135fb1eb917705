// Units to start from.
#pragma once

#include <optional>

#include "arrays/align/fit.hpp"

namespace dnaperiod::arrays {

/// One lag of a site, cut where the site matches itself best, at that lag or within `tolerance` of it.
PORTABLE std::optional<Draft> draft_at(const Strand& strand, Range site, Position lag, Position tolerance);

/// The fit's own unit.
PORTABLE Draft draft_of(const Fit& fit);

/// The copy of median length, if most copies are about as long, and long gaps make that differ from the
/// period. Votes would not mend this, since a long gap seldom stands at the same place in each copy.
PORTABLE std::optional<Draft> typical_copy(const Fit& fit);

}  // namespace dnaperiod::arrays
