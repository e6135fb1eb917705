#pragma once

#include <span>
#include <vector>

#include "arrays/base_costs.hpp"
#include "sequence/packed_sequence.hpp"

namespace dnaperiod::arrays {

/// Turns packed sequence into cells, in memory that it keeps from one sequence to the next.
class CellBuffer {
 public:
  /// The first cell. Non-bases lie before it and after the last.
  const Cell* assign(std::span<const Word> words);

 private:
  std::vector<Cell> cells_;
};

}  // namespace dnaperiod::arrays
