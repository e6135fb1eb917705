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
  PORTABLE void join(Chain match);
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
