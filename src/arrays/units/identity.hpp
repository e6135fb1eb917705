#pragma once

#include "arrays/align/fit.hpp"

namespace dnaperiod::arrays {

/// 1 - edits / length. A gap counts each of its bases, unless it is of whole monomers: then it is one edit.
PORTABLE double identity(const Fit& fit, Position monomer);

/// The bases of the unit that long gaps skip or repeat, apart from whole monomers.
PORTABLE Position slipped_bases(const Fit& fit, Position monomer);

}  // namespace dnaperiod::arrays
