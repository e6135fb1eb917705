// Finds the spans of one piece of a region.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "arrays/row.hpp"
#include "arrays/spans.hpp"
#include "counts/backend.hpp"

namespace dnaperiod::arrays {

/// How regions are cut for the search. Results can depend on it, so it depends on nothing but the settings.
struct SearchGrid {
  explicit SearchGrid(const ArraySettings& settings);

  Position piece;          ///< own positions; a multiple of 64
  Position context;        ///< positions that a piece must see on either side; a multiple of 64
  KernelSettings kernels;  ///< for the tile profile that search_piece() takes
};

struct SearchedPiece {
  PackedSequence own;
  std::vector<Span> spans;  ///< counted from the start of `own`; they may reach into the context
};

/// `words` hold `length` positions: the piece with its context.
/// `tiles` are the profile of `own`.
SearchedPiece search_piece(std::span<const Word> words, Position length, Range own,
                           std::span<const TileMatch> tiles, const ArraySettings& settings);

}  // namespace dnaperiod::arrays
