// What a new unit has to beat: the costs of the candidates before it, and the toll for cutting into one.
#pragma once

#include <map>

#include "arrays/align/fit.hpp"

namespace dnaperiod::arrays {

/// The latest candidate at a base, unless that is short.
struct Rival {
  Range place;  ///< on the forward strand
  Position period = 0;
  bool is_monomer = false;
  bool has_variants =
      false;  ///< a higher-order unit that fits so well that others of its family are variants
};

class Rivals {
 public:
  /// Returns the forward strand, with no array described yet.
  Strand start(const Text& text);

  /// Makes a fit's costs, with its price spread over them, the rival costs of its bases.
  void add(const Fit& fit, Bits price, const Rival& rival);

  /// The period is 0 if there is none.
  Rival at(Position forward_base) const;

  /// What a unit of that period must gain, beyond its price, to take a range from its rivals.
  Bits toll(const Strand& strand, Range range, Position period) const;

 private:
  void paint(const Fit& fit, Bits price, const Rival& rival);

  RivalCosts costs_;
  std::map<Position, Rival> by_start_;  ///< each holds up to the next
};

}  // namespace dnaperiod::arrays
