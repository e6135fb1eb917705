#include "arrays/align/band.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace dnaperiod::arrays {

PORTABLE_ONCE void Ring::assign(const Unit& unit) {
  period_ = std::ssize(unit);
  turn_ = period_ >= Band::kLanes ? period_ : period_ * ((Band::kLanes + period_ - 1) / period_);
  codes_.resize(turn_ + kReach);
  std::memcpy(codes_.data(), unit.data(), period_);
  for (Position done = period_; done < std::ssize(codes_); done *= 2)
    std::memcpy(codes_.data() + done, codes_.data(), std::min(done, std::ssize(codes_) - done));
}

PORTABLE void Band::start(const Ring& ring, Anchor from) {
  state_.ring = &ring;
  state_.from = from;
  state_.count = 0;
  state_.wanted = 0;
  state_.best = kTopScore;
  Block& first = state_.blocks.front();
  first.phase =
      static_cast<std::int32_t>(from.phase - kMiddleLane + (from.phase < kMiddleLane ? ring.turn() : 0));
  first.shift = 0;
  for (int lane = 0; lane < kLanes; ++lane)
    first.rows[0][lane] = lane < kMiddleLane ? 0 : kTopScore + kLaneBonus * kMiddleLane;
}

PORTABLE Anchor Band::front() const {
  if (state_.count == 0) return state_.from;
  const Block& last = state_.blocks[state_.count - 1];
  return {state_.from.position + kRows * static_cast<Position>(state_.count - 1) + last.length,
          (Position{last.phase} + last.length + last.best_lane) % state_.ring->period()};
}

PORTABLE inline void Band::add_edit(Position inserted, Position deleted) {
  if (matches_ == 0 && inserted != deleted && !backwards_.empty()) {
    Step& later = backwards_.back();
    if (later.inserted < kMaxInsertion && (inserted == 0 ? later.inserted : later.deleted) == 0) {
      later = Step::of(later.inserted + inserted, later.deleted + deleted, later.matches);
      return;
    }
  }
  backwards_.push_back(Step::of(inserted, deleted, std::exchange(matches_, 0)));
}

/// Goes from a lane of the block's last row, whose bases are `codes`, back to its first row.
PORTABLE inline void Band::trace_block(const Block& block, std::uint64_t codes, int& lane) {
  const Code* unit = state_.ring->codes() + block.phase;
  for (int i = block.length; i > 0;) {
    // The codes up to row i go to the upper halves of the top bytes. A bit below them stops the count.
    const std::uint64_t unequal = ((codes ^ eight_bytes(unit + lane)) << 4 | 1) << 8 * (kRows - i);
    int matches = (std::countl_zero(unequal) + 1) / 8;
    // Going along matches is as good as any other way, unless they lead out of the band.
    while (block.rows[i - matches][lane] + kMatchBonus * matches < block.rows[i][lane]) --matches;
    matches_ += matches;
    i -= matches;
    if (i == 0) return;
    const int score = block.rows[i][lane];
    const auto& before = block.rows[i - 1];
    const int is_substituted = int{before[lane] + kMismatchBonus >= score};
    const int is_inserted =
        int{lane + 1 < kLanes} & int{before[(lane + 1) % kLanes] >= score} & (1 - is_substituted);
    const int inserted = is_substituted | is_inserted;
    add_edit(inserted, 1 - is_inserted);
    i -= inserted;
    lane += inserted - (1 - is_inserted);
  }
}

PORTABLE_ONCE void Band::trace(const Strand& strand, bool to_front, Path& path) {
  const std::size_t count = to_front ? state_.count : std::min(state_.count, state_.wanted + 1);
  backwards_.clear();
  int lane = count == 0 ? kMiddleLane : state_.blocks[count - 1].best_lane;
  for (std::size_t b = count; b-- > 0;) {
    trace_block(state_.blocks[b], strand.eight_codes(state_.from.position + kRows * static_cast<Position>(b)),
                lane);
    lane += state_.blocks[b].shift;
  }
  for (; lane > kMiddleLane; --lane) add_edit(0, 1);
  backwards_.push_back(Step::of(0, 0, std::exchange(matches_, 0)));
  std::ranges::reverse(backwards_);
  append(path, backwards_);
}

}  // namespace dnaperiod::arrays
