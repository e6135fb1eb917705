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

/// Where chains have no part in another piece.
Range safe_range(Position length, Range own) {
  constexpr Position kFar = std::numeric_limits<Position>::max();
  return {own.start > 0 ? own.start + SeedSearch::kContext : -kFar,
          own.end < length ? own.end - SeedSearch::kContext : kFar};
}

/// The last bases of the k-mers whose pairs are followed up.
Range followed_range(Position length, Range own) {
  return Range{own.start - SeedSearch::kContext - 1, own.end + kLongMatch}.within({0, length});
}

}  // namespace

SeedSearch::SeedSearch(Position max_lag)
    : max_lag_(max_lag), pairs_(max_lag), matched_until_(max_lag + 1), chainer_(max_lag) {}

PieceChains SeedSearch::find(std::span<const Word> words, Position length, Range own) {
  text_.assign(words, length);
  chainer_.start(safe_range(length, own));
  const Position end = followed_range(length, own).end;
  for (Position start = 0; start < end; start += kStride)
    follow(own, pairs_.next(text_, {start, std::min(start + kStride, end)}));
  return finish(length, own);
}

PieceChains SeedSearch::find(std::span<const Word> words, Position length, Range own, MatchFinder& finder) {
  const std::span<const Match> matches = finder.find(words, length, followed_range(length, own), max_lag_);
  chainer_.start(safe_range(length, own));
  for (const Match& match : matches) {
    if (match.lag != 0 && origin_ + match.end > matched_until_[match.lag]) add(match, own);
  }
  return finish(length, own);
}

void SeedSearch::follow(Range own, std::span<const Hit> hits) {
  const Position first = followed_range(text_.length(), own).start;
  for (const auto [end, lag, k] : hits) {
    if (lag >= end || origin_ + end <= matched_until_[lag] || end <= first) continue;
    const Range copy = whole_match(text_.cells(), end, lag);
    if (copy.start + k > end) continue;
    const Bits cost =
        copy.length() < kLongMatch ? (text_.cost(copy) + text_.cost(copy.shifted(-Position{lag}))) / 2 : 0;
    add({static_cast<std::uint32_t>(copy.start), static_cast<std::uint32_t>(copy.end), lag,
         static_cast<std::uint32_t>(cost)},
        own);
  }
}

void SeedSearch::add(const Match& match, Range own) {
  matched_until_[match.lag] = origin_ + match.end;
  const Range copy{match.start, match.end};
  const bool is_long = copy.length() >= kLongMatch;
  if (copy.end <= own.start || (is_long ? copy.start >= own.end : copy.end > own.end)) return;
  chainer_.add(copy, match.lag, is_long ? copy.within(own).length() * kLongMatchCost : match.cost,
               copy.end <= own.end);
}

PieceChains SeedSearch::finish(Position length, Range own) {
  origin_ += static_cast<std::uint32_t>(length);
  PieceChains chains;
  for (Chain& chain : chainer_.finish()) {
    std::vector<Chain>& kind = chain.may_grow_outside(safe_range(length, own)) ? chains.open : chains.seeds;
    chain.range = chain.range.shifted(-own.start);
    kind.push_back(chain);
  }
  return chains;
}

}  // namespace dnaperiod::arrays
