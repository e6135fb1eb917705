#pragma once

#include "arrays/align/fit.hpp"

namespace dnaperiod::arrays {

/// One reading of a stretch, which may overlap others.
struct Candidate {
  Fit fit;
  Bits price;  ///< of an array of its unit: the opening, and the unit itself
  Range core;  ///< where on the forward strand it beat the candidates before it
  Position monomer;
  /// For each base. A unit that is made of monomers must fit clearly better than fewer of them would.
  Bits handicap;
};

}  // namespace dnaperiod::arrays
