// A tract, aligned to endless repeats of a pattern with the caller's weights.
#pragma once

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

class Aligner {
 public:
  using Score = std::int16_t;

  explicit Aligner(const Parameters& parameters)
      : weights_(parameters.weights), min_score_(parameters.min_score) {}

  /// The best alignment inside `bounds` that has the pattern's start at that position. It keeps to a band of
  /// diagonals round the best one.
  Alignment through(std::string_view text, Range bounds, const std::string& pattern, Position at);
  /// The best of all alignments of that tract and pattern, where that takes no more than a moment.
  void perfect(std::string_view text, Alignment& alignment);

 private:
  struct Run {
    const char* first;  ///< of the text
    Position step;      ///< 1, or -1 to the left
    Position length;
    std::int64_t credit;  ///< what the other side has scored
    bool is_exact;        ///< any phase may start, all are followed, and it does not give up
  };
  struct Cell {
    Position row = 0;
    int lane = 0;
    int score = 0;
  };
  struct Stretch {
    Cell best;
    Position best_phase;
    Position first_phase;  ///< of the first lane
    bool goes_on;
  };

  std::int64_t extend(const Run& run, std::string_view pattern, std::vector<Move>& moves);
  void prepare(std::string_view pattern, bool is_exact);
  Stretch fill(const Run& run, Position done, Position phase, std::int64_t credit);
  Cell fill_row(char letter, const Score* letters, const Score* before, int floor, Score* scores,
                Move* moves) const;
  std::int64_t most_drop(std::int64_t scored) const;
  int trace(Cell from, std::vector<Move>& moves) const;
  int score_of(std::string_view text, const Alignment& alignment, Move move, Position position,
               Position phase) const;
  void trim(std::string_view text, Alignment& alignment) const;

  Weights weights_;
  int min_score_;
  int lanes_ = 0;
  bool is_ring_ = false;
  Position first_phase_ = 0;  ///< of the latest run's path
  std::vector<Score> turns_;  ///< the pattern, and its start again
  std::vector<Score> rows_;
  std::vector<Move> table_;          ///< how each cell was reached
  std::vector<std::int8_t> shifts_;  ///< how far the band moved after each row
};

}  // namespace dnaperiod::trf
