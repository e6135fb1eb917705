// A repeat's unit, and its spellings.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "arrays/range.hpp"

namespace dnaperiod::arrays {

/// A, C, G and T are 0 to 3, so that a base's complement is its code ^ 3.
using Code = std::uint8_t;
/// A non-base in the text is 4 or 7, and one in a unit is this, so that neither matches anything.
inline constexpr Code kUnknown = 8;

constexpr bool is_base(Code code) { return code < 4; }

/// One code in each character.
using Unit = std::string;

Unit reverse_complement(Unit unit);

/// The unit as it reads from that phase on.
Unit rotated(Unit unit, Position phase);

/// The length of the shortest unit of which this one is a whole number of exact copies.
Position root_length(std::string_view unit);

/// Its letters, in the rotation that comes first in the alphabet.
std::string spelling(const Unit& unit);

}  // namespace dnaperiod::arrays
