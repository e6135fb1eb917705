// Aligns text to the endless repetition of a unit, in a band of 16 diagonals that follows the best cell.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "arrays/align/fit.hpp"
#include "arrays/align/watch.hpp"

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
    std::uint8_t best_lane;
    std::uint8_t length;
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
  void trace_block(const Block& block, std::uint64_t codes, int& lane);
  void add_edit(Position inserted, Position deleted);

  State state_;
  Path backwards_;
  Position matches_ = 0;  ///< that the trace has passed since its last edit
};

}  // namespace dnaperiod::arrays
