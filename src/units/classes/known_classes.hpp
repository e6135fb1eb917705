#pragma once

#include <vector>

#include "units/classes/model.hpp"
#include "units/library.hpp"
#include "units/monomers/layout.hpp"

namespace dnaperiod::units {

/// The monomers of a library, laid out in the columns of a consensus.
class KnownClasses {
 public:
  /// A library monomer as a class.
  struct Known {
    std::size_t number;  ///< in the library
    bool is_reverse;     ///< the library has it on the other strand than the consensus
    Copy copy;
  };

  KnownClasses(const Library& library, const Unit& consensus, arrays::Aligner& aligner);

  bool empty() const { return laid_.empty(); }

  /// The column at which the monomers start that are nearest to most copies. These are cut at column 0.
  Position phase_for(Copies copies);

  /// The model of copies that were cut at that phase. `known` gets what each of its classes is.
  Model model_for(Copies copies, Position phase, std::vector<Known>& known);

 private:
  struct Laid {
    std::size_t number;
    bool is_reverse;
    Position length;
    Layout thrice;
  };

  static std::optional<Copy> middle_copy(Laid& laid, Position phase);
  /// Each monomer's symbols from that phase on, and how many of a sample of the copies are nearest to it.
  std::vector<std::size_t> count_uses(Copies copies, Position phase, std::vector<Symbols>& classes);

  Symbols consensus_;
  std::vector<Laid> laid_;
};

}  // namespace dnaperiod::units
