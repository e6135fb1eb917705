// The best alignment of a run of text to endless repeats of a pattern, from the start of both. It keeps to a
// band of diagonals round the best one.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "trf/alignment.hpp"

namespace dnaperiod::trf {

class Band {
 public:
  using Score = std::int16_t;

  struct Run {
    const char* first;  ///< of the text
    Position step;      ///< 1, or -1 to the left
    Position length;
    std::int64_t credit;  ///< what the other side has scored
  };
  struct Extension {
    std::int64_t score = 0;
    std::int64_t lowest = 0;  ///< on the way there
    Position bases = 0;
    Position passed = 0;  ///< of the pattern
  };

  explicit Band(const Parameters& parameters)
      : weights_(parameters.weights), min_score_(parameters.min_score) {}

  /// Appends the moves.
  Extension extend(Run run, std::string_view pattern, std::vector<Move>& moves);

 private:
  /// Some rows between which the band does not move.
  struct Block {
    Position phase;  ///< of the first lane in the first row
    int shift;       ///< from the block before
    int base;        ///< the score that kLevel stands for
  };
  struct Cell {
    Position block = 0;
    int lane = 0;
    int score = 0;
  };

  template <int kLanes>
  Extension follow(Run run, Position size, Extension done, std::vector<Move>& moves);
  template <int kLanes>
  bool fill(const Run& run, Position size, Position phase, Cell& best);
  std::int64_t most_drop(std::int64_t scored) const;
  void trace(const Run& run, int lanes, Cell from, Extension& done, std::vector<Move>& moves) const;

  Weights weights_;
  int min_score_;
  std::vector<Score> turns_;  ///< the pattern, and its start again
  std::vector<Block> blocks_;
  std::vector<Score> table_;
};

}  // namespace dnaperiod::trf
