// Aligns text to the endless repetition of a unit, in a band of 16 diagonals that follows the best cell.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "arrays/align/fit.hpp"

namespace dnaperiod::arrays {

/// A unit, repeated far enough that a band never has to wrap inside a block of rows.
class Ring {
 public:
  void assign(const Unit& unit);

  Position period() const { return period_; }
  /// A multiple of the period. From any place before it, kReach codes can be read.
  Position turn() const { return turn_; }
  /// For a phase of less than two turns.
  Position in_turn(Position phase) const { return phase >= turn_ ? phase - turn_ : phase; }
  const Code* codes() const { return codes_.data(); }

  static constexpr Position kReach = 64;

 private:
  std::vector<Code> codes_;
  Position period_ = 0;
  Position turn_ = 0;
};

using Gains = std::array<Bits, kGrades.size()>;

/// Decides when a run of the band ends, from the penalties of its blocks of rows. A substitution has a
/// penalty of 2, and each base of a gap 3.
struct Watch {
  static constexpr Position kSubstitution = 2;

  std::size_t grades;
  Bits drop;  ///< the run ends once it is so far below its best at every grade
  /// A stretch with this much more penalty than a block usually has is a surprise; 0 if none is wanted.
  Position surprise_limit;
  Position usual_penalty;  ///< in sixteenths

  Gains gains{};
  Gains best_gains{};
  Position surprise = 0;

  struct Verdict {
    bool is_better = false;  ///< a grade has a new best
    bool is_alive = false;   ///< one is still near its own
  };

  /// Takes more bases, with their rival cost.
  Verdict note(Bits rival, Position bases, Position penalty) {
    Bits most_ahead = -drop;
    for (std::size_t g = 0; g < kGrades.size(); ++g) {
      if (g == kUnitGrades && grades == kUnitGrades) break;
      gains[g] += rival - bases * kGrades[g].match - penalty * ((kGrades[g].edit - kGrades[g].match) / 2);
      most_ahead = std::max(most_ahead, gains[g] - best_gains[g]);
      best_gains[g] = std::max(best_gains[g], gains[g]);
    }
    return {most_ahead > 0, most_ahead > -drop};
  }
};

class Band {
 public:
  static constexpr Position kLanes = 16;
  static constexpr Position kRows = 8;

  enum class Stop { kDropped, kAtEnd, kSurprised, kPaused };

  Band();

  void start(const Ring& ring, Anchor from);
  /// Goes on until the watch objects, the strand ends, or it is better to start again: the band's memory is
  /// full, or the text has long matched exactly.
  Stop advance(const Strand& strand, Watch& watch);
  /// The best cell of the latest row.
  Anchor front() const;
  /// Appends the path to the front, or else to just past the last place where a grade had its best gain.
  void trace(const Strand& strand, bool to_front, Path& path);

  /// Eight rows of scores, after the row that they follow. Only the kernel needs these.
  struct Block {
    alignas(kLanes) std::array<std::array<std::uint8_t, kLanes>, kRows + 1> rows;
    std::int32_t phase;  ///< of the first lane, in the first row
    std::int8_t shift;   ///< what a lane's number in the block before is greater by
    std::int8_t best_lane;
    std::int8_t length;
  };
  struct State {
    const Ring* ring = nullptr;
    Anchor from{};
    std::vector<Block> blocks;
    std::size_t count = 0;   ///< of those that are done. The next one has its first row
    std::size_t wanted = 0;  ///< the count at the latest best gain
    int best = 0;            ///< the highest score in that first row
  };

 private:
  State state_;
  Path backwards_;
};

}  // namespace dnaperiod::arrays
