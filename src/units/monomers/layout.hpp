// An array, aligned round and round to a monomer.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "arrays/align/aligner.hpp"
#include "units/monomers/copy.hpp"

namespace dnaperiod::units {

class Layout {
 public:
  Layout(Unit text, const Unit& monomer, arrays::Aligner& aligner);

  /// Appends the copies that start at that column of the monomer. A partial copy must have half of them.
  void cut(Position phase, std::uint32_t run, std::vector<Copy>& copies);

  /// The columns at which the array starts and ends. Empty if nothing aligns.
  std::vector<Position> end_columns() const;

 private:
  /// A stretch without a long insertion: whole turns of columns, with an empty turn on either side.
  struct Ribbon {
    Symbols symbols;
    std::vector<std::uint32_t> starts;
    arrays::Range filled;
  };

  class Weaver;

  std::unique_ptr<const Unit> text_;  ///< copies point to it
  Position columns_;
  std::vector<Ribbon> ribbons_;
};

}  // namespace dnaperiod::units
