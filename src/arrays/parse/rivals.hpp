// What a new unit has to beat: the costs of the candidates before it, and the toll for cutting into one.
#pragma once

#include <vector>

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
  PORTABLE Strand start(const Text& text);

  /// Makes a fit's costs, with its price spread over them, the rival costs of its bases.
  PORTABLE void add(const Fit& fit, Bits price, const Rival& rival);

  /// The period is 0 if there is none.
  PORTABLE Rival at(Position forward_base) const;

  /// What a unit of that period must gain, beyond its price, to take a range from its rivals.
  PORTABLE Bits toll(const Strand& strand, Range range, Position period) const;

 private:
  /// A rival that overlaps a block, and the link to the one before it there.
  struct Link {
    Position rival;
    Position earlier;
  };

  PORTABLE void paint(const Fit& fit, Bits price, const Rival& rival);

  RivalCosts costs_;
  std::vector<Rival> added_;
  std::vector<Link> links_;
  std::vector<Position> latest_;  ///< the link of each block, or -1
};

}  // namespace dnaperiod::arrays
