#include "arrays/seeds/chainer.hpp"

#include <algorithm>
#include <utility>

namespace dnaperiod::arrays {
namespace {

/// What each base of a long match counts for, whichever it is, since a tile may see only part of the match.
constexpr Bits kLongMatchCost = 3 * kBit / 2;
/// For the same reason, longer matches count as equally long.
constexpr Position kLongestTold = 1000;
/// The classes of lags up to this are looked up.
constexpr Position kCommonLags = 640;

}  // namespace

PORTABLE Chainer::Chainer(Position max_lag) : matched_until_(max_lag + 1), open_(first_bin(max_lag) + 2) {
  for (Position lag = 0; lag <= std::min(max_lag, kCommonLags); ++lag) common_.push_back(compute_class(lag));
}

PORTABLE void Chainer::start(const Tile& tile) {
  origin_ += static_cast<std::uint32_t>(tile_.length);
  tile_ = tile;
  safe_ = tile.safe();
  first_ = static_cast<std::uint32_t>(tile.followed().start);
  closed_.clear();
}

PORTABLE Chainer::LagClass Chainer::compute_class(Position lag) {
  // A match counts for as much as it is rarer than one in the places where it would have joined a chain.
  const std::int32_t first = first_bin(lag);
  const std::int64_t width = lag <= kLastExactLag ? 1 : first / 4 - 1;
  return {static_cast<std::int16_t>(first),
          static_cast<std::int16_t>(cost_of_one_in((lag + chain_gap(first)) * width))};
}

PORTABLE void Chainer::add(const Match& match) {
  cover(match);
  Chain link = link_of(match);
  if (link.lag == 0) return;
  for (const std::int32_t end = link.bin + bins_of(link.lag); link.bin < end; ++link.bin) {
    if (!try_join(link)) replace(link);
  }
}

// A long match comes in parts, one from each tile, each with its own cost. Only one of them is its end.
PORTABLE inline Chain Chainer::link_of(const Match& match) const {
  const auto& [copy, lag, cost] = match;
  const Range own = tile_.own;
  const bool is_long = copy.length() >= kLongMatch;
  const bool is_its_end = copy.end <= own.end;
  if (copy.end <= own.start || (is_long ? copy.start >= own.end : !is_its_end)) return {};
  const auto [first, by_chance] = class_of(lag);
  const Bits evidence =
      (is_long ? copy.within(own).length() * kLongMatchCost : cost) - (is_its_end ? by_chance : 0);
  return {{copy.start - lag, copy.end},
          static_cast<std::int32_t>(lag),
          first,
          static_cast<std::int16_t>(std::min(copy.length(), kLongestTold)),
          evidence};
}

PORTABLE inline bool Chainer::try_join(const Chain& link) {
  Chain& chain = open_[link.bin];
  if (chain.lag == 0) return false;
  if (chain.reaches(link)) {
    chain.absorb(link);
    return true;
  }
  if (is_kept(chain)) return false;
  chain = link;
  return true;
}

PORTABLE inline void Chainer::replace(const Chain& link) {
  const Chain chain = std::exchange(open_[link.bin], link);
  if (chain.lag == 0) {
    used_bins_.push_back(link.bin);
  } else {
    close(chain);
  }
}

PORTABLE inline void Chainer::close(const Chain& chain) {
  if (chain.may_grow_outside(safe_) ||
      (chain.is_seed() && (closed_.empty() || !chain.is_twin_of(closed_.back()))))
    closed_.push_back(chain);
}

PORTABLE void Chainer::finish() {
  for (const std::int32_t bin : used_bins_) close(std::exchange(open_[bin], {}));
  used_bins_.clear();
}

}  // namespace dnaperiod::arrays
