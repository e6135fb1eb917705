#include "arrays/seeds/seed_search.hpp"

#include <algorithm>

namespace dnaperiod::arrays {

const std::vector<Chain>& SeedSearch::find(std::span<const Word> words, const Tile& tile) {
  const Cell* cells = cells_.assign(words.first(words_for(tile.length)));
  chainer_.start(tile);
  const Position end = tile.followed().end;
  for (Position start = 0; start < end; start += kStride) {
    for (const Hit hit : pairs_.next(cells, {start, std::min(start + kStride, end)})) {
      if (chainer_.is_stale(hit)) continue;
      if (const Match match = match_of(cells, hit); chainer_.counts(match)) chainer_.add(match);
    }
  }
  chainer_.finish();
  return chainer_.closed();
}

}  // namespace dnaperiod::arrays
