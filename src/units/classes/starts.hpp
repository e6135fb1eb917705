// Where a monomer starts, and where a unit does. Any start would be right; these give the plainest variants.
#pragma once

#include "units/classes/model.hpp"

namespace dnaperiod::units {

/// The column at which most kinds of variant have their joints, if there is one; otherwise 0. `ends` are the
/// columns at which the array starts and ends, which count as joints.
Position plainest_phase(Copies copies, const Labels& labels, const Model& model,
                        std::span<const Position> ends);

/// The same for copies with no order: the column from which they read as clearly the fewest different words.
Position plainest_phase(Copies copies, std::span<const Position> ends);

/// The class that should come first in the unit: the one that most surely follows its predecessor.
ClassNumber surest_start(Copies copies, const Labels& labels, const Model& model);

}  // namespace dnaperiod::units
