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
  PORTABLE void assign(const Unit& unit);

  PORTABLE Position period() const { return period_; }
  /// A multiple of the period. From any place before it, kReach codes can be read.
  PORTABLE Position turn() const { return turn_; }
  /// For a phase of less than two turns.
  PORTABLE Position in_turn(Position phase) const { return phase >= turn_ ? phase - turn_ : phase; }
  PORTABLE const Code* codes() const { return codes_.data(); }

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

  /// The blocks that are held before they are traced: few enough for the cache.
  static constexpr std::size_t kBlocks = 256;

  enum class Stop { kDropped, kAtEnd, kSurprised, kPaused };

  PORTABLE void start(const Ring& ring, Anchor from);
  /// Goes on until the watch objects, the strand ends, or it is better to start again: the band's memory is
  /// full, or the text has long matched exactly.
  PORTABLE Stop advance(const Strand& strand, Watch& watch);
  /// The best cell of the latest row.
  PORTABLE Anchor front() const;
  /// Appends the path to the front, or else to just past the last place where a grade had its best gain.
  PORTABLE void trace(const Strand& strand, bool to_front, Path& path);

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
    std::size_t count = 0;   ///< of those that are done. The next one has its first row
    std::size_t wanted = 0;  ///< the count at the latest best gain
    int best = 0;            ///< the highest score in that first row
    std::array<Block, kBlocks + 1> blocks;
  };

 private:
  PORTABLE void trace_block(const Block& block, std::uint64_t codes, int& lane);
  PORTABLE void add_edit(Position inserted, Position deleted);

  State state_;
  Path backwards_;
  Position matches_ = 0;  ///< that the trace has passed since its last edit
};

// A row of the band is one vector of 16 bytes: a row for each base of the text, and a lane for each diagonal.
// Scores are stored with 3 added for each lane and 6 for each row. A deletion then costs nothing, and is a
// running maximum across the lanes; an insertion is the next lane of the row before; and no row subtracts.
inline constexpr int kLaneBonus = 3;
inline constexpr int kMatchBonus = 2 * kLaneBonus;
inline constexpr int kMismatchBonus = kMatchBonus - Watch::kSubstitution;
inline constexpr int kMiddleLane = Band::kLanes / 2;
/// What the best cell is lowered to after each block, which leaves room for the next block's bonuses.
inline constexpr int kTopScore = 128;

}  // namespace dnaperiod::arrays
