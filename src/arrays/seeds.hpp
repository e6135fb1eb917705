// Cheap hints that a sequence repeats itself at some place and lag.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "arrays/letters.hpp"
#include "arrays/row.hpp"
#include "counts/tile.hpp"

namespace dnaperiod::arrays {

/// `source` resembles what lies `lag` further on.
struct Seed {
  Range source;
  Position anchor;  ///< a position of `source` at which the lag is exact
  Position lag;
  Position weight;  ///< about the number of k-mers that bear it out

  Range target() const { return source.shifted(lag); }
};

/// The longest text in which k-mer seeds can be sought.
inline constexpr Position kMaxSeededLength = Position{1} << 23;

/// Adds the chains of k-mers in `own` whose last occurrences lie at about the same lag.
void add_kmer_seeds(std::string_view text, Range own, const ArraySettings& settings,
                    std::vector<Seed>& seeds);

/// Adds the tiles that have a close match, which shows repeats too diverged to share k-mers. The first tile
/// lies at `start`.
void add_tile_seeds(std::span<const TileMatch> tiles, Position start, std::vector<Seed>& seeds);

}  // namespace dnaperiod::arrays
