#pragma once

#include <span>

#include "units/classes/model.hpp"
#include "units/decomposition.hpp"

namespace dnaperiod::units {

/// Of one array's copies, from left to right, with their rows. Only copies of one class are compared, so it
/// does not matter where in a unit a window starts. It is empty if the array has too few.
IdentityMap identity_map(Copies copies, std::span<const Label> labels, std::span<const Monomer> rows,
                         const Model& model);

}  // namespace dnaperiod::units
