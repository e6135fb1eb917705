// The consensus monomer of an array, in a form that does not depend on where or how the array is read.
#pragma once

#include <string>
#include <string_view>

#include "arrays/row.hpp"
#include "sequence/interval.hpp"
#include "sequence/packed_sequence.hpp"

namespace dnaperiod::units {

using arrays::Position;
using arrays::Unit;

/// Of upper-case letters.
Unit codes_of(std::string_view letters);
Unit codes_of(const PackedSequence& sequence, Interval part);
std::string letters_of(Unit codes);

struct Oriented {
  Unit codes;
  bool is_reverse = false;  ///< it reads on the other strand than what it was made from
};

/// The rotation and the strand that come first in the alphabet.
Oriented canonical(const Unit& ring);

/// Canonical. It is the array's unit, or else the consensus of that unit's monomers.
Oriented monomer_of(const TandemArray& array);

}  // namespace dnaperiod::units
