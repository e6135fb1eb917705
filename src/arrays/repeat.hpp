#pragma once

#include <vector>

#include "arrays/unit.hpp"

namespace dnaperiod::arrays {

/// What a row is made of, on the forward strand of a text.
struct Repeat {
  Range place;
  Position monomer;
  Bits score;
  double identity;
  Unit unit;
};

struct Described {
  std::vector<Repeat> repeats;  ///< in order
  Position too_short = 0;       ///< repeats that only ArraySettings::min_length left out
  Range hull;                   ///< of all candidates together. Without any, it ends before its start
  Range reach;                  ///< the same, with the insertions that they could cross
};

}  // namespace dnaperiod::arrays
