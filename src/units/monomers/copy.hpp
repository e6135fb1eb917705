// A copy of a monomer, laid out in the columns of the consensus, so that any two compare byte by byte.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "units/monomers/monomer.hpp"

namespace dnaperiod::units {

/// A base's code or kGap, to which kInsertionAfter may be added; or kNothing.
using Symbol = std::uint8_t;
inline constexpr Symbol kGap = 4;
inline constexpr Symbol kInsertionAfter = 8;
/// A non-base, or a column beyond the end of a partial copy. It agrees with everything.
inline constexpr Symbol kNothing = 16;

using Symbols = std::vector<Symbol>;

/// A view of part of a Layout.
struct Copy {
  std::span<Symbol> symbols;
  std::uint32_t* starts;  ///< where each column starts in the text, and where the last one ends
  const Unit* text;       ///< its array
  std::uint32_t run;      ///< neighbours in an array have the same number

  arrays::Range range() const { return {starts[0], starts[symbols.size()]}; }
  std::string_view bases(std::size_t first_column, std::size_t end_column) const {
    return std::string_view(*text).substr(starts[first_column], starts[end_column] - starts[first_column]);
  }
  std::string_view bases() const { return bases(0, symbols.size()); }
};

using Copies = std::span<const Copy>;
/// Some of them, by number.
using Members = std::vector<std::uint32_t>;

inline bool differs(Symbol of_copy, Symbol of_class) { return of_copy != of_class && of_copy != kNothing; }

/// The columns in which a copy differs from a class.
int distance(std::span<const Symbol> copy, std::span<const Symbol> of_class);

/// The first of the nearest classes, and its distance.
std::pair<std::size_t, int> nearest(std::span<const Symbol> copy, std::span<const Symbols> classes);

/// An even spread of them, which is enough for a majority.
Members voters_among(const Members& members);

/// The commonest symbol in each column. `otherwise` decides ties, and columns that no member has.
Symbols vote(Copies copies, const Members& members, const Symbols& otherwise);

/// About `most` of them, in stretches of neighbours that are spread evenly.
std::vector<Copy> sample(Copies copies, std::size_t most, std::size_t stretch);

}  // namespace dnaperiod::units
