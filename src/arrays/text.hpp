// Sequence as the search reads it: a cell for each base, and what any range costs outside an array.
#pragma once

#include <vector>

#include "arrays/base_costs.hpp"
#include "arrays/block_sums.hpp"

namespace dnaperiod::arrays {

class Text {
 public:
  /// The cells must outlive its use, and have their padding.
  PORTABLE void view(const Cell* cells, Position length);
  /// So many copies of a unit, whose bases cost what they would inside a long array of it.
  PORTABLE void assign(const Unit& unit, Position copies);

  PORTABLE Position length() const { return length_; }
  PORTABLE const Cell* cells() const { return cells_; }
  PORTABLE Bits cost(Range range) const { return sums_.sum(cells_, range) * kCostStep; }

 private:
  const Cell* cells_ = nullptr;
  Position length_ = 0;
  BlockSums<kCodeBits> sums_;
  std::vector<Cell> copies_;
};

}  // namespace dnaperiod::arrays
