// Sequence as the search reads it: a byte for each base, with what the base costs outside any array.
#pragma once

#include <span>
#include <vector>

#include "arrays/base_costs.hpp"
#include "arrays/cost_bytes.hpp"
#include "arrays/unit.hpp"
#include "sequence/packed_sequence.hpp"

namespace dnaperiod::arrays {

/// The low three bits are a code, and the others a cost in eighths of a bit.
using Cell = std::uint8_t;

inline constexpr int kCodeBits = 3;
inline constexpr Cell kCodeMask = (1 << kCodeBits) - 1;
inline constexpr Code kNonBase = 4;

constexpr Bits cost_in(Cell cell) { return (cell >> kCodeBits) * kCostStep; }

class Text {
 public:
  /// So many non-bases can be read before its start and after its end.
  static constexpr Position kPadding = 256;

  void assign(std::span<const Word> words, Position length);
  /// So many copies of a unit, whose bases cost what they would inside a long array of it.
  void assign(const Unit& unit, Position copies);

  Position length() const { return std::ssize(cells_) - 2 * kPadding; }
  const Cell* cells() const { return cells_.data() + kPadding; }
  Bits cost(Range range) const { return sums_.sum(cells(), range) * kCostStep; }

 private:
  Cell* make_room(Position length);
  void add_costs();

  std::vector<Cell> cells_;
  BlockSums<kCodeBits> sums_;
};

}  // namespace dnaperiod::arrays
