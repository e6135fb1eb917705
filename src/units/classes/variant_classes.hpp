#pragma once

#include "units/classes/model.hpp"

namespace dnaperiod::units {

/// The classes of copies that have no order: their consensus, and each common variant that describes its
/// copies in fewer bits than it takes to name it. The commonest comes first.
Model variant_classes(Copies copies, const Symbols& consensus);

}  // namespace dnaperiod::units
