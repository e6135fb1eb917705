// Finds where a text matches itself: pairs of k-mers are extended to whole matches, and those are chained.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "arrays/seeds/chain.hpp"
#include "arrays/seeds/kmer_pairs.hpp"

namespace dnaperiod::arrays {

/// The chains of one piece of a region, counted from its start.
struct PieceChains {
  std::vector<Chain> seeds;
  std::vector<Chain> open;  ///< these lie near another piece, whose matches may join them
};

class SeedSearch {
 public:
  /// How much of its region a piece must see on either side, and a lag more before it.
  static constexpr Position kContext = kStride + kNeighbourhood;

  explicit SeedSearch(Position max_lag);

  /// The chains of the matches that end in `own`, which is part of a longer region where the text goes on.
  PieceChains find(std::span<const Word> words, Position length, Range own);
  /// The same, with the matches from a GPU.
  PieceChains find(std::span<const Word> words, Position length, Range own, MatchFinder& finder);

 private:
  void follow(Range own, std::span<const Hit> hits);
  void add(const Match& match, Range own);
  PieceChains finish(Position length, Range own);

  Position max_lag_;
  Text text_;
  KmerPairs pairs_;
  std::vector<std::uint32_t> matched_until_;  ///< by lag
  std::uint32_t origin_ =
      1;  ///< added to those positions, and grown for each text, so that they need no clearing
  Chainer chainer_;
};

}  // namespace dnaperiod::arrays
