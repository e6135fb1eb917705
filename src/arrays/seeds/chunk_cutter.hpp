#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "arrays/seeds/chain.hpp"
#include "sequence/packed_sequence.hpp"

namespace dnaperiod::arrays {

/// The chains of one piece of a region, counted from its start.
struct PieceChains {
  std::vector<Chain> seeds;
  std::vector<Chain> open;  ///< these lie near another piece, whose matches may join them
};

/// Part of a region that no array leaves, with its seeds.
struct Chunk {
  PackedSequence sequence;
  Position origin;           ///< where it starts in the region
  std::vector<Chain> seeds;  ///< counted from there
};

/// Where a seed's array may well lie.
inline Range territory(const Chain& seed) {
  return seed.range.widened(seed.lag + std::min(seed.range.length(), kMaxInsertion));
}

/// Joins the chains of several tiles where they reach each other.
void join_chains(std::vector<Chain>& chains);

/// Puts seeds in the order that ChunkCutter takes them in.
void sort_by_territory(std::vector<Chain>& seeds);

/// Joins a region's pieces, and cuts it again into chunks. A cut falls in the widest stretch without seeds in
/// its neighbourhood, so it depends on the sequence alone, and not on the pieces or the strand.
class ChunkCutter {
 public:
  explicit ChunkCutter(Position max_lag) : max_lag_(max_lag) {}

  /// Takes the next piece, with its sorted seeds counted from its start, and returns the chunks that it
  /// completes. The piece after a region's last starts a new region.
  std::vector<Chunk> add(PackedSequence piece, PieceChains chains, bool is_last);

  /// No later chunk of this region has sequence before this position.
  Position settled() const { return held_.start; }

 private:
  struct Gap {
    Range range;
    std::size_t seeds_before;  ///< in the region
  };

  Position join_open_chains(std::vector<Chain>& seeds, bool is_last);
  void find_gaps(Position frontier);
  bool is_cut(std::size_t gap, Position frontier) const;
  void cut_out(Position end, std::size_t seeds_before, std::vector<Chunk>& chunks);

  Position max_lag_;
  std::deque<PackedSequence> pieces_;
  Range held_;               ///< where they lie in the region
  std::vector<Chain> open_;  ///< chains that the next piece may add to
  std::deque<Chain> seeds_;  ///< by territory, from the first of the next chunk on
  std::size_t seeds_gone_ = 0;
  std::size_t seeds_scanned_ = 0;
  Position covered_ = 0;  ///< by the territories of those
  std::deque<Gap> gaps_;
  std::size_t gaps_judged_ = 0;
  Position chunk_start_ = 0;
};

}  // namespace dnaperiod::arrays
