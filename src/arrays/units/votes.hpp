#pragma once

#include <optional>

#include "arrays/align/fit.hpp"

namespace dnaperiod::arrays {

/// The unit that most of a fit's copies agree on, base by base and gap by gap. A tie keeps what the fit's
/// unit has, and the result is empty if nothing changes, or if the changes would spare fewer than
/// `least_spared` edits.
PORTABLE std::optional<Draft> vote(const Fit& fit, Position least_spared = 0);

}  // namespace dnaperiod::arrays
