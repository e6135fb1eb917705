// Finds where a text matches itself: pairs of k-mers are extended to whole matches, and those are chained.
#pragma once

#include <span>
#include <vector>

#include "arrays/cells.hpp"
#include "arrays/seeds/chainer.hpp"
#include "arrays/seeds/kmer_pairs.hpp"

namespace dnaperiod::arrays {

class SeedSearch {
 public:
  explicit SeedSearch(Position max_lag) : pairs_(max_lag), chainer_(max_lag) {}

  /// What Chainer::closed() gives for a tile with that text. It is good until the next call.
  const std::vector<Chain>& find(std::span<const Word> words, const Tile& tile);

 private:
  CellBuffer cells_;
  KmerPairs pairs_;
  Chainer chainer_;
};

}  // namespace dnaperiod::arrays
