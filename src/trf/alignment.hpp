// A tract, aligned to endless repeats of a pattern with the caller's weights.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "arrays/range.hpp"
#include "trf/parameters.hpp"

namespace dnaperiod::trf {

using arrays::Position;
using arrays::Range;

/// One step of an alignment: a base for a base, a base that the pattern lacks, or one that the tract lacks.
enum class Move : std::uint8_t { kPair, kInsertion, kDeletion };

struct Alignment {
  Range tract;
  std::string pattern;  ///< in phase with the tract's start
  std::vector<Move> moves;
  std::int64_t score = 0;

  Position size() const { return std::ssize(pattern); }
  /// The positions of the pattern that it passes.
  Position passed() const { return std::ssize(moves) - std::ranges::count(moves, Move::kInsertion); }

  void rotate(Position phase) { std::rotate(pattern.begin(), pattern.begin() + phase, pattern.end()); }

  /// Calls visit(move, position, phase) with the place before each move.
  template <typename Visit>
  void walk(const Visit& visit) const {
    Position position = tract.start;
    Position phase = 0;
    for (const Move move : moves) {
      visit(move, position, phase);
      position += Position{move != Move::kDeletion};
      if (move != Move::kInsertion && ++phase == size()) phase = 0;
    }
  }
};

/// Only A, C, G and T match.
constexpr bool is_base(char letter) {
  return letter == 'A' || letter == 'C' || letter == 'G' || letter == 'T';
}

}  // namespace dnaperiod::trf
