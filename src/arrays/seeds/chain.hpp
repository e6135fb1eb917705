// Exact matches of the sequence with itself, chained where they lie close together at about one lag.
#pragma once

#include <cstdint>
#include <vector>

#include "arrays/model.hpp"
#include "arrays/seeds/matches.hpp"

namespace dnaperiod::arrays {

/// One match, or several. A chain with enough evidence is a seed: a place and a lag at which to try a unit.
struct Chain {
  Range range;           ///< from the start of the first earlier copy to the end of the last later one
  std::int32_t lag;      ///< that of the longest match
  std::int16_t bin;      ///< of lags
  std::int16_t longest;  ///< the length of that match
  Bits evidence;

  /// The length of the later copies, with what lies between them.
  Position span() const { return range.length() - lag; }
  /// Whether a later chain of its bin is close enough to join it.
  bool reaches(const Chain& later) const;
  void absorb(const Chain& other);
  bool is_seed() const;
  /// Bins overlap, so most chains come twice.
  bool is_twin_of(const Chain& other) const {
    return range == other.range && lag == other.lag && evidence == other.evidence;
  }
  /// Whether a match outside that range could join it.
  bool may_grow_outside(Range safe) const;
};

/// How far the true lag of a seed's array may be from the seed's own.
Position lag_tolerance(Position lag);

/// No chain takes in a match that starts further than this after its end.
inline constexpr Position kMaxChainGap = 1000;

class Chainer {
 public:
  explicit Chainer(Position max_lag);

  /// Takes a match whose later copy is `copy`, and costs that much outside any array. Matches come roughly in
  /// order. A long one may come in parts, each with its own cost, and only one of them is its end.
  void add(Range copy, Position lag, Bits cost, bool is_its_end);

  /// Starts on a new text. Of the chains that lie inside `safe`, only seeds will be kept.
  void start(Range safe) { safe_ = safe; }
  /// Returns the seeds, and the chains that may yet become seeds with matches outside the safe range.
  std::vector<Chain> finish();

 private:
  struct LagClass {
    std::int16_t first_bin;
    std::int16_t by_chance;  ///< the cost of a match that is no evidence
  };

  static LagClass class_of(Position lag);
  void close(const Chain& chain);

  std::vector<LagClass> common_;
  Range safe_;
  std::vector<Chain> open_;  ///< by bin, with a lag of 0 if there is none
  std::vector<std::int32_t> used_bins_;
  std::vector<Chain> closed_;
};

}  // namespace dnaperiod::arrays
