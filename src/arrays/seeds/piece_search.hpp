// Finds the chains of a batch's pieces, tile by tile.
#pragma once

#include <vector>

#include "arrays/gpu_work.hpp"
#include "pipeline/piece.hpp"

namespace dnaperiod::arrays {

/// What a ChunkCutter takes in.
struct SearchedPiece {
  PackedSequence sequence;
  PieceChains chains;
};

Context tile_context(Position max_lag);

/// Without a GPU, and for a tile that the GPU leaves, the CPU does the work.
std::vector<SearchedPiece> search_pieces(const PieceBatch& batch, Position max_lag, GpuSeedSearch* gpu);

}  // namespace dnaperiod::arrays
