// A repeat's unit.
#pragma once

#include <cstdint>
#include <string>

#include "arrays/range.hpp"

namespace dnaperiod::arrays {

/// A, C, G and T are 0 to 3, so that a base's complement is its code ^ 3.
using Code = std::uint8_t;
/// A non-base in the text is 4 or 7, and one in a unit is this, so that neither matches anything.
inline constexpr Code kUnknown = 8;

constexpr bool is_base(Code code) { return code < 4; }

/// One code in each character. A short one needs no memory of its own.
using Unit = std::string;

PORTABLE Unit reverse_complement(Unit unit);

/// The unit as it reads from that phase on.
PORTABLE Unit rotated(const Unit& unit, Position phase);

/// Cuts it to the shortest unit of which it is a whole number of exact copies.
PORTABLE void cut_to_root(Unit& unit);

}  // namespace dnaperiod::arrays
