// A row of the band is one vector of 16 bytes: a row for each base of the text, and a lane for each diagonal.
// Scores are stored with 3 added for each lane and 6 for each row. A deletion then costs nothing, and is a
// running maximum across the lanes; an insertion is the next lane of the row before; and no row subtracts.
#include "arrays/align/band.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "arrays/align/band.cpp"
#include <hwy/foreach_target.h>

#include "arrays/align/band_row-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dnaperiod::arrays::HWY_NAMESPACE {
namespace {

/// Computes a block's rows from its first, and returns the last.
HWY_INLINE Row fill_block(Band::Block& block, Row row, const Code* unit, std::uint64_t codes) {
  const auto add_row = [&](Position i) HWY_ATTR {
    row = next_row(row, unit + i, static_cast<Code>(codes >> 8 * i));
    store_row(row, block.rows[i + 1].data());
  };
  if (HWY_LIKELY(block.length == Band::kRows)) {
    HWY_UNROLL(8)
    for (Position i = 0; i < Band::kRows; ++i) add_row(i);
  } else {
    for (Position i = 0; i < block.length; ++i) add_row(i);
  }
  return row;
}

Band::Stop advance_band(Band::State& state, const Strand& whole_strand, Watch& kept_watch) {
  constexpr unsigned kMiddleLanes = 0x03C0;
  constexpr int kCleanBlocks = 3;  // of matches in a row, after which the band is not needed
  // Copies, since a store of bytes might otherwise change them.
  const Strand strand = whole_strand;
  Watch watch = kept_watch;
  const Code* codes = state.ring->codes();
  const auto turn = static_cast<std::int32_t>(state.ring->turn());
  Band::Block* const blocks = state.blocks.data();
  Band::Block* block = blocks + state.count;
  const Band::Block* const full = blocks + state.blocks.size() - 1;
  Position at = state.from.position + Band::kRows * static_cast<Position>(state.count);
  int best = state.best;
  std::int32_t phase = block->phase;
  Row row = load_row(block->rows[0].data());

  int clean_blocks = 0;
  Band::Stop stop = Band::Stop::kAtEnd;
  while (stop == Band::Stop::kAtEnd && at < strand.bounds().end) {
    const Position rows = std::min(Band::kRows, strand.bounds().end - at);
    block->length = static_cast<std::uint8_t>(rows);
    row = fill_block(*block, row, codes + phase, strand.eight_codes(at));
    const auto [highest, lanes] = best_lanes(row);
    const Position penalty = best + kMatchBonus * rows - highest;
    const bool is_centred = (lanes & kMiddleLanes) != 0;
    const int lane = std::countr_zero(is_centred ? lanes & kMiddleLanes : lanes);
    block->best_lane = static_cast<std::uint8_t>(lane);

    // The scores come down by what the block before this one showed, so the next row need not wait.
    const int lowering = best + kMatchBonus * static_cast<int>(rows) - kTopScore;
    row = lowered(row, lowering);
    best = highest - lowering;
    ++block;
    block->shift = 0;
    phase += static_cast<std::int32_t>(rows);
    phase -= phase >= turn ? turn : 0;
    if (!is_centred) {
      block->shift = static_cast<std::int8_t>(lane - kMiddleLane);
      row = shifted(row, lane - kMiddleLane);
      phase = static_cast<std::int32_t>(
          state.ring->in_turn(state.ring->in_turn(phase + turn + lane - kMiddleLane)));
    }
    block->phase = phase;
    store_row(row, block->rows[0].data());

    const auto [is_better, is_alive] = watch.note(strand.rival_cost({at, at + rows}), rows, penalty);
    state.wanted = is_better ? block - blocks : state.wanted;
    clean_blocks = (clean_blocks + 1) * int{penalty == 0};
    at += rows;
    watch.surprise = std::max<Position>(0, watch.surprise + 16 * penalty - watch.usual_penalty);
    if (watch.surprise_limit != 0 && watch.surprise > 16 * watch.surprise_limit)
      stop = Band::Stop::kSurprised;
    if (block == full || clean_blocks >= (block + 64 > full ? 1 : kCleanBlocks)) stop = Band::Stop::kPaused;
    if (!is_alive) stop = Band::Stop::kDropped;
  }
  state.count = block - blocks;
  state.best = best;
  kept_watch = watch;
  return stop;
}

}  // namespace
}  // namespace dnaperiod::arrays::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dnaperiod::arrays {
namespace {

HWY_EXPORT(advance_band);

/// The blocks that are held before they are traced: few enough for the cache.
constexpr std::size_t kBlocks = 256;

}  // namespace

void Ring::assign(const Unit& unit) {
  period_ = std::ssize(unit);
  turn_ = period_ >= Band::kLanes ? period_ : period_ * ((Band::kLanes + period_ - 1) / period_);
  codes_.resize(turn_ + kReach);
  std::memcpy(codes_.data(), unit.data(), period_);
  for (Position done = period_; done < std::ssize(codes_); done *= 2)
    std::memcpy(codes_.data() + done, codes_.data(), std::min(done, std::ssize(codes_) - done));
}

Band::Band() { state_.blocks.resize(kBlocks + 1); }

void Band::start(const Ring& ring, Anchor from) {
  state_.ring = &ring;
  state_.from = from;
  state_.count = 0;
  state_.wanted = 0;
  state_.best = kTopScore;
  Block& first = state_.blocks.front();
  first.phase =
      static_cast<std::int32_t>(from.phase - kMiddleLane + (from.phase < kMiddleLane ? ring.turn() : 0));
  first.shift = 0;
  first.rows[0].fill(0);
  std::fill(first.rows[0].begin() + kMiddleLane, first.rows[0].end(), kTopScore + kLaneBonus * kMiddleLane);
}

Band::Stop Band::advance(const Strand& strand, Watch& watch) {
  return HWY_DYNAMIC_DISPATCH(advance_band)(state_, strand, watch);
}

Anchor Band::front() const {
  if (state_.count == 0) return state_.from;
  const Block& last = state_.blocks[state_.count - 1];
  return {state_.from.position + kRows * static_cast<Position>(state_.count - 1) + last.length,
          (Position{last.phase} + last.length + last.best_lane) % state_.ring->period()};
}

inline void Band::add_edit(Position inserted, Position deleted) {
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
inline void Band::trace_block(const Block& block, std::uint64_t codes, int& lane) {
  const Code* unit = state_.ring->codes() + block.phase;
  for (int i = block.length; i > 0;) {
    const std::uint64_t unequal = (codes ^ eight_bytes(unit + lane)) << 8 * (kRows - i);
    int matches = std::min(std::countl_zero(unequal) / 8, i);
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

void Band::trace(const Strand& strand, bool to_front, Path& path) {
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
#endif
