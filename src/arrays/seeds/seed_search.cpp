#include "arrays/seeds/seed_search.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace dnaperiod::arrays {
namespace {

/// What each base of a long match counts for, whichever it is, since a piece may see only part of the match.
constexpr Bits kLongMatchCost = 3 * kBit / 2;

/// Bits set in the bytes where two runs of eight cells do not hold the same base.
std::uint64_t differences(const Cell* later, Position lag) {
  const std::uint64_t cells = eight_bytes(later);
  return ((cells ^ eight_bytes(later - lag)) & kEachByte * kCodeMask) | (cells & kEachByte * kNonBase);
}

/// The later copy of the whole exact match that ends at `end` or goes through it.
Range whole_match(const Cell* cells, Position end, Position lag) {
  Range copy{end, end};
  std::uint64_t unequal = 0;
  while ((unequal = differences(cells + copy.end, lag)) == 0) copy.end += 8;
  copy.end += std::countr_zero(unequal) / 8;
  while ((unequal = differences(cells + copy.start - 8, lag)) == 0) copy.start -= 8;
  copy.start -= std::countl_zero(unequal) / 8;
  return copy;
}

}  // namespace

SeedSearch::SeedSearch(Position max_lag) : pairs_(max_lag), matched_until_(max_lag + 1), chainer_(max_lag) {}

PieceChains SeedSearch::find(const Text& text, Range own) {
  constexpr Position kFar = std::numeric_limits<Position>::max();
  const Range safe{own.start > 0 ? own.start + kContext : -kFar,
                   own.end < text.length() ? own.end - kContext : kFar};
  chainer_.start(safe);
  const Position scanned = std::min(text.length(), own.end + kLongMatch);
  // A match has a hit in each stride, so no piece misses a long one.
  for (Position start = 0; start < scanned; start += KmerPairs::kStride)
    follow(text, own, pairs_.next(text, {start, std::min(start + KmerPairs::kStride, scanned)}));
  origin_ += static_cast<std::uint32_t>(text.length());

  PieceChains chains;
  for (Chain& chain : chainer_.finish()) {
    std::vector<Chain>& kind = chain.may_grow_outside(safe) ? chains.open : chains.seeds;
    chain.range = chain.range.shifted(-own.start);
    kind.push_back(chain);
  }
  return chains;
}

void SeedSearch::follow(const Text& text, Range own, std::span<const Hit> hits) {
  const Cell* cells = text.cells();
  for (const auto [end, lag, k] : hits) {
    if (lag >= end || origin_ + end <= matched_until_[lag] || end + kContext < own.start) continue;
    const Range copy = whole_match(cells, end, lag);
    if (copy.start + k > end) continue;
    matched_until_[lag] = origin_ + static_cast<std::uint32_t>(copy.end);
    const bool is_long = copy.length() >= kLongMatch;
    if (copy.end <= own.start || (is_long ? copy.start >= own.end : copy.end > own.end)) continue;
    const Bits cost = is_long ? copy.within(own).length() * kLongMatchCost
                              : (text.cost(copy) + text.cost(copy.shifted(-Position{lag}))) / 2;
    chainer_.add(copy, lag, cost, copy.end <= own.end);
  }
}

}  // namespace dnaperiod::arrays
