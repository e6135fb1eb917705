#pragma once

#include <cstdint>
#include <vector>

#include "arrays/seeds/chain.hpp"
#include "arrays/seeds/tile.hpp"

namespace dnaperiod::arrays {

/// Chains the matches of one tile after another.
class Chainer {
 public:
  PORTABLE explicit Chainer(Position max_lag);

  PORTABLE void start(const Tile& tile);

  /// Whether a hit is of no use: it lies before what is followed up, or in a match that has been added.
  PORTABLE bool is_stale(Hit hit) const {
    return hit.lag >= hit.end || hit.end <= first_ || origin_ + hit.end <= matched_until_[hit.lag];
  }

  /// Whether a match is rare enough to be evidence. A long one always counts.
  PORTABLE bool counts(const Match& match) const {
    return match.lag != 0 &&
           (match.copy.length() >= kLongMatch || match.cost - class_of(match.lag).by_chance >= kBit);
  }
  /// Takes the matches that count, in the order of their hits.
  PORTABLE void add(const Match& match);

  // The steps of add(), which a GPU takes for many matches at once.
  /// Makes the later hits in a match stale.
  PORTABLE void cover(const Match& match) {
    matched_until_[match.lag] = origin_ + static_cast<std::uint32_t>(match.copy.end);
  }
  /// A match as a chain in the first of its bins. The lag is 0 if it is another tile's.
  PORTABLE Chain link_of(const Match& match) const;
  /// Adds a link to the open chain of its bin. False if that has to be replaced, which only one thread may
  /// do.
  PORTABLE bool try_join(const Chain& link);
  PORTABLE void replace(const Chain& link);

  /// Closes the chains that are still open.
  PORTABLE void finish();

  /// The seeds so far, and the chains that may yet become seeds with the matches of other tiles.
  PORTABLE const std::vector<Chain>& closed() const { return closed_; }

 private:
  struct LagClass {
    std::int16_t first_bin;
    std::int16_t by_chance;  ///< the cost of a match that is no evidence
  };

  PORTABLE static LagClass compute_class(Position lag);
  PORTABLE LagClass class_of(Position lag) const {
    return lag < std::ssize(common_) ? common_[lag] : compute_class(lag);
  }
  PORTABLE bool is_kept(const Chain& chain) const { return chain.may_grow_outside(safe_) || chain.is_seed(); }
  PORTABLE void close(const Chain& chain);

  Tile tile_{};
  Range safe_;
  std::uint32_t first_ = 0;
  std::vector<std::uint32_t> matched_until_;  ///< by lag
  /// It is added to those positions, and grows with each tile, so that they need no clearing.
  std::uint32_t origin_ = 1;
  std::vector<LagClass> common_;
  std::vector<Chain> open_;  ///< by bin, with a lag of 0 if there is none
  std::vector<std::int32_t> used_bins_;
  std::vector<Chain> closed_;
};

}  // namespace dnaperiod::arrays
