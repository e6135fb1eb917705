#include "pipeline/region_cutter.hpp"

#include <algorithm>
#include <tuple>

namespace dnaperiod {
namespace {

constexpr auto kComesLater = [](const auto& a, const auto& b) {
  return std::tie(a.start, a.end) > std::tie(b.start, b.end);
};

}  // namespace

void RegionCutter::add(std::size_t input, const std::shared_ptr<const SequenceBlock>& block,
                       const Fragment& fragment) {
  input_ = input;
  if (&fragment == block->fragments.data()) ++blocks_;
  if (fragment.opens) open_record(fragment.name);
  if (fragment.length != 0)
    held_.push_back(
        {block, blocks_, fragment.offset, {fragment.position, fragment.position + fragment.length}});
  arrived_ = fragment.position + fragment.length;
  closed_ = fragment.closes;
}

void RegionCutter::open_record(const std::string& name) {
  name_ = name;
  ++record_;
  held_.clear();
  if (!layout_.intervals) return push(0, kOpenEnd, 0, true);
  for (const Interval& interval : layout_.intervals(name))
    push(interval.start, interval.end, interval.start, true);
}

void RegionCutter::push(std::uint64_t start, std::uint64_t interval_end, std::uint64_t needs,
                        bool opens_interval) {
  const std::uint64_t end =
      layout_.window == 0 ? interval_end : std::min(interval_end, start + layout_.window);
  heap_.push_back({start, end, interval_end, needs, opens_interval});
  std::ranges::push_heap(heap_, kComesLater);
}

bool RegionCutter::start_region() {
  while (!heap_.empty() && (closed_ || arrived_ > heap_.front().needs)) {
    std::ranges::pop_heap(heap_, kComesLater);
    const Cursor cursor = heap_.back();
    heap_.pop_back();
    if (arrived_ <= cursor.needs) {
      if (!cursor.opens_interval) continue;
      // An empty interval at the very end lies on the record, and so does the whole of an empty record.
      if (cursor.start != 0 && (cursor.start > arrived_ || cursor.end > cursor.start)) {
        throw RegionError(input_, name_,
                          "a region starts at position " + std::to_string(cursor.start + 1) +
                              " (1-based), past the record's end at " + std::to_string(arrived_));
      }
    }
    const std::uint64_t following = cursor.start + layout_.step;
    const std::uint64_t needs = std::max(cursor.end, following);
    if (needs < cursor.interval_end) push(following, cursor.interval_end, needs, false);
    current_ = cursor;
    next_start_ = cursor.start;
    return true;
  }
  return false;
}

std::optional<Piece> RegionCutter::next(const PieceLength& piece_length) {
  drop_passed_fragments();
  if (!current_ && !start_region()) return std::nullopt;
  const std::uint64_t start = current_->start;
  const std::uint64_t end = closed_ ? std::min(current_->end, arrived_) : current_->end;
  const Interval own{next_start_, std::min(end, next_start_ + piece_length(name_, end - start))};
  const Interval context{own.start - std::min(own.start - start, context_.before),
                         std::min(end, own.end + context_.after)};
  if (context.end > arrived_) return std::nullopt;
  next_start_ = own.end;
  if (own.end == end) current_.reset();
  return Piece{input_, record_, name_, start, own, context, own.end == end};
}

std::size_t RegionCutter::hand_over(const Piece& piece, PieceBatch& batch) {
  batch.add(piece);
  std::size_t bytes = sizeof(Piece) + sizeof(Slice) + piece.name.size();
  const auto is_passed = [&](const Held& held) { return held.interval.end <= piece.context.start; };
  for (auto held = std::ranges::partition_point(held_, is_passed);
       held != held_.end() && held->interval.start < piece.context.end; ++held) {
    batch.add_slice(held->block, held->offset, held->interval);
    if (held->block_number > handed_blocks_) bytes += held->block->bytes();
    handed_blocks_ = std::max(handed_blocks_, held->block_number);
  }
  return bytes;
}

void RegionCutter::drop_passed_fragments() {
  std::uint64_t needed = heap_.empty() ? kOpenEnd : heap_.front().start;
  if (current_) needed = std::min(needed, next_start_ - std::min(next_start_, context_.before));
  while (!held_.empty() && held_.front().interval.end <= needed) held_.pop_front();
}

}  // namespace dnaperiod
