#include "arrays/seeds/chain.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace dnaperiod::arrays {
namespace {

/// Up to this lag, each has a bin of its own. Indels make longer lags wander by about their square root, so
/// those bins grow with it, and overlap by half.
constexpr Position kLastExactLag = 16;

/// Longer matches count as equally long, since a piece may see only part of them.
constexpr Position kLongestTold = 1000;

/// Of two chance matches that stand close enough to chain, one pair in 2^this is as good as a seed.
constexpr Bits kSeedEvidence = 10 * kBit;
/// A longer lag needs a bit more of evidence for so many bases.
constexpr Position kLagPerBit = 24;
constexpr Position kLeastChainGap = 20;
/// The classes of lags up to this are looked up.
constexpr Position kCommonLags = 4096;

std::int32_t first_bin(Position lag) {
  if (lag <= kLastExactLag) return static_cast<std::int32_t>(lag);
  return 5 + static_cast<std::int32_t>(std::sqrt(static_cast<double>(9 * lag)));
}

/// The lag that a bin is named after.
constexpr Position lag_of(std::int32_t bin) {
  return bin <= kLastExactLag ? bin : (bin - 5) * (bin - 5) / 9 + 1;
}

constexpr auto kChainGaps = [] {
  std::array<std::int16_t, 128> gaps{};
  for (std::int32_t bin = 0; bin < std::ssize(gaps); ++bin)
    gaps[bin] = static_cast<std::int16_t>(std::clamp(lag_of(bin), kLeastChainGap, kMaxChainGap));
  return gaps;
}();
static_assert(kChainGaps.back() == kMaxChainGap);

Position chain_gap(std::int32_t bin) { return kChainGaps[std::min<std::size_t>(bin, kChainGaps.size() - 1)]; }

}  // namespace

Position lag_tolerance(Position lag) { return lag <= kLastExactLag ? 0 : first_bin(lag) / 3 - 3 + lag / 256; }

bool Chain::reaches(const Chain& later) const { return later.range.start <= range.end + chain_gap(bin); }

void Chain::absorb(const Chain& other) {
  range = range.joined(other.range);
  if (std::pair(other.longest, lag) > std::pair(longest, other.lag)) {
    longest = other.longest;
    lag = other.lag;
  }
  evidence += other.evidence;
}

// Two copies of a dispersed element match at one lag too, but over little of it. A chain of close
// copies may cover less, since an insertion cuts it in two.
bool Chain::is_seed() const {
  return evidence >= kSeedEvidence + lag * kBit / kLagPerBit &&
         10 * (span() + evidence / (2 * kBit)) >= 7 * Position{lag};
}

bool Chain::may_grow_outside(Range safe) const {
  // No lag of its bin is longer than its own by more than this.
  const Range zone = range.widened(lag + lag / 8 + kMaxChainGap + kLastExactLag);
  return zone.start < safe.start || zone.end > safe.end;
}

Chainer::Chainer(Position max_lag) : open_(first_bin(max_lag) + 2) {
  for (Position lag = 0; lag <= std::min(max_lag, kCommonLags); ++lag) common_.push_back(class_of(lag));
}

Chainer::LagClass Chainer::class_of(Position lag) {
  // A match counts for as much as it is rarer than one in the places where it would have joined a chain.
  const std::int32_t first = first_bin(lag);
  const Position width = lag <= kLastExactLag ? 1 : first / 4 - 1;
  return {static_cast<std::int16_t>(first),
          static_cast<std::int16_t>(cost_of_one_in((lag + chain_gap(first)) * width))};
}

void Chainer::add(Range copy, Position lag, Bits cost, bool is_its_end) {
  const auto [first, by_chance] = lag < std::ssize(common_) ? common_[lag] : class_of(lag);
  const std::int32_t bins = lag <= kLastExactLag ? 1 : 2;
  const Bits evidence = cost - (is_its_end ? by_chance : 0);
  if (evidence < kBit && copy.length() < kLongMatch) return;
  Chain match{{copy.start - lag, copy.end},
              static_cast<std::int32_t>(lag),
              first,
              static_cast<std::int16_t>(std::min(copy.length(), kLongestTold)),
              evidence};
  for (; match.bin < first + bins; ++match.bin) {
    Chain& chain = open_[match.bin];
    if (chain.lag == 0) {
      used_bins_.push_back(match.bin);
    } else if (chain.reaches(match)) {
      chain.absorb(match);
      continue;
    } else {
      close(chain);
    }
    chain = match;
  }
}

void Chainer::close(const Chain& chain) {
  if (chain.may_grow_outside(safe_) ||
      (chain.is_seed() && (closed_.empty() || !chain.is_twin_of(closed_.back()))))
    closed_.push_back(chain);
}

std::vector<Chain> Chainer::finish() {
  for (const std::int32_t bin : used_bins_) close(std::exchange(open_[bin], {}));
  used_bins_.clear();
  return std::exchange(closed_, {});
}

}  // namespace dnaperiod::arrays
