// Finds where a text matches itself: each k-mer is paired with its nearest earlier copy, at several k.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "arrays/seeds/chain.hpp"
#include "arrays/text.hpp"

namespace dnaperiod::arrays {

/// The chains of one piece of a region, counted from its start.
struct PieceChains {
  std::vector<Chain> seeds;
  std::vector<Chain> open;  ///< these lie near another piece, whose matches may join them
};

class SeedSearch {
 public:
  /// How much of its region a piece must see on either side, and a lag more before it.
  static constexpr Position kContext = 1024 + Text::kNeighbourhood;

  explicit SeedSearch(Position max_lag);

  /// The chains of the matches that end in `own`, which is part of a longer region where the text goes on.
  PieceChains find(const Text& text, Range own);

 private:
  struct Hit {
    std::uint32_t end;
    std::uint32_t lag;
  };

  void follow(const Text& text, Range own, std::span<const Hit> hits);

  Position max_lag_;
  std::vector<std::uint64_t> latest_;         ///< the tables of all scales: a k-mer, and where it last ended
  std::vector<std::uint32_t> matched_until_;  ///< by lag
  /// Added to the positions in both, and grown for each text, so that neither needs clearing.
  std::uint32_t origin_ = 1;
  std::vector<Hit> hits_;
  Chainer chainer_;
};

}  // namespace dnaperiod::arrays
