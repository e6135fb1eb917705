// Exact matches of the sequence with itself, chained where they lie close together at about one lag.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "arrays/model.hpp"

namespace dnaperiod::arrays {

/// Up to this lag, each has a bin of its own. Indels make longer lags wander by about their square root, so
/// those bins grow with it, and overlap by half.
inline constexpr Position kLastExactLag = 16;

PORTABLE inline std::int32_t first_bin(Position lag) {
  if (lag <= kLastExactLag) return static_cast<std::int32_t>(lag);
  return 5 + static_cast<std::int32_t>(std::sqrt(static_cast<double>(9 * lag)));
}

/// The bins that a lag lies in.
PORTABLE inline std::int32_t bins_of(Position lag) { return lag <= kLastExactLag ? 1 : 2; }

/// How far the true lag of a seed's array may be from the seed's own.
PORTABLE inline Position lag_tolerance(Position lag) {
  return lag <= kLastExactLag ? 0 : first_bin(lag) / 3 - 3 + lag / 256;
}

/// A chain takes in a match that starts at most one lag after its end, within these bounds.
inline constexpr Position kLeastChainGap = 20;
inline constexpr Position kMaxChainGap = 1000;

PORTABLE inline Position chain_gap(std::int32_t bin) {
  return std::clamp<Position>((bin - 5) * (bin - 5) / 9 + 1, kLeastChainGap, kMaxChainGap);
}

/// One match, or several. A chain with enough evidence is a seed: a place and a lag at which to try a unit.
struct Chain {
  /// Of two chance matches that stand close enough to chain, one pair in 2^this is as good as a seed.
  static constexpr Bits kSeedEvidence = 10 * kBit;
  /// A longer lag needs a bit more of evidence for so many bases.
  static constexpr Position kLagPerBit = 24;

  Range range;           ///< from the start of the first earlier copy to the end of the last later one
  std::int32_t lag;      ///< that of the longest match
  std::int16_t bin;      ///< of lags
  std::int16_t longest;  ///< the length of that match
  Bits evidence;

  /// The length of the later copies, with what lies between them.
  PORTABLE Position span() const { return range.length() - lag; }
  /// Whether a later chain of its bin is close enough to join it.
  PORTABLE bool reaches(const Chain& later) const { return later.range.start <= range.end + chain_gap(bin); }

  PORTABLE void absorb(const Chain& other) {
    range = range.joined(other.range);
    if (other.longest > longest || (other.longest == longest && other.lag < lag)) {
      longest = other.longest;
      lag = other.lag;
    }
    evidence += other.evidence;
  }

  /// Two copies of a dispersed element match at one lag too, but over little of it. A chain of close copies
  /// may cover less, since an insertion cuts it in two.
  PORTABLE bool is_seed() const {
    return evidence >= kSeedEvidence + lag * kBit / kLagPerBit &&
           10 * (span() + evidence / (2 * kBit)) >= 7 * Position{lag};
  }

  /// Bins overlap, so most chains come twice.
  PORTABLE bool is_twin_of(const Chain& other) const {
    return range == other.range && lag == other.lag && evidence == other.evidence;
  }

  /// Whether a match outside that range could join it.
  PORTABLE bool may_grow_outside(Range safe) const {
    // No lag of its bin is longer than its own by more than this.
    const Range zone = range.widened(lag + lag / 8 + kMaxChainGap + kLastExactLag);
    return zone.start < safe.start || zone.end > safe.end;
  }
};

}  // namespace dnaperiod::arrays
