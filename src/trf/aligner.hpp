// Aligns a tract to endless repeats of a pattern, with the caller's weights.
#pragma once

#include "trf/band.hpp"

namespace dnaperiod::trf {

class Aligner {
 public:
  explicit Aligner(const Parameters& parameters) : weights_(parameters.weights), band_(parameters) {}

  /// The best alignment in a band and inside `bounds` that has the pattern's start at that position.
  Alignment through(std::string_view text, Range bounds, const std::string& pattern, Position at);
  /// Puts the best of all alignments of that tract and pattern in its place, if that is better and takes no
  /// more than a moment.
  bool perfect(std::string_view text, Alignment& alignment);

 private:
  void trim(std::string_view text, Alignment& alignment) const;

  Weights weights_;
  Band band_;
  std::vector<Move> moves_;
  std::vector<Move> table_;  ///< how each cell was reached
};

}  // namespace dnaperiod::trf
