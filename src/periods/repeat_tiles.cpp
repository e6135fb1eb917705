#include "periods/repeat_tiles.hpp"

#include <algorithm>
#include <bit>

namespace dnaperiod {
namespace {

/// About the best that a tile of even, random DNA finds within the default reach.
constexpr int kPoorEqual = 32;

/// At one lag that is named in advance, even DNA of 80% AT stays below this many equal bases.
constexpr int kShortPeriodEqual = 40;
/// A multiple of a tile's period may match this much better by luck.
constexpr int kLuckyBases = 4;

std::uint16_t short_periods(const Word& tile, const Word& next) {
  unsigned periods = 0;
  int needed = kShortPeriodEqual;
  for (int lag = 1; lag <= RepeatTile::kShortPeriod; ++lag) {
    const auto ahead = [&](std::uint64_t Word::*plane) {
      return tile.*plane >> lag | next.*plane << (64 - lag);
    };
    const std::uint64_t unequal = (tile.high ^ ahead(&Word::high)) | (tile.low ^ ahead(&Word::low));
    const int equal = std::popcount(~unequal & ahead(&Word::valid));
    if (equal >= needed) periods |= 1U << (lag - 1);
    needed = std::max(needed, equal + kLuckyBases);
  }
  return static_cast<std::uint16_t>(periods);
}

}  // namespace

void RepeatTiles::clear(std::uint32_t stride) {
  tiles_.clear();
  stride_ = stride;
}

void RepeatTiles::add(std::uint64_t first, std::span<const TileMatch> tiles, std::span<const Word> words) {
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (!is_looked_at(first + i)) continue;
    if (!tiles[i].is_repeat(first + i < kLongestRead ? kPoorEqual : RepeatTile::kVoterEqual)) continue;
    RepeatTile& tile = tiles_.emplace_back(RepeatTile{.index = static_cast<std::uint32_t>(first + i),
                                                      .offset = tiles[i].offset,
                                                      .equal = static_cast<std::uint16_t>(tiles[i].equal),
                                                      .short_periods = 0});
    if (tile.votes())
      tile.short_periods = short_periods(words[i], i + 1 < words.size() ? words[i + 1] : Word{});
  }
  thin(stride_);
}

void RepeatTiles::append(const RepeatTiles& other) {
  if (other.stride_ > stride_) thin(other.stride_);
  std::ranges::copy_if(other.tiles_, std::back_inserter(tiles_),
                       [&](const RepeatTile& tile) { return is_looked_at(tile.index); });
  if (tiles_.size() > capacity_) thin(2 * stride_);
}

void RepeatTiles::thin(std::uint32_t least_stride) {
  for (stride_ = least_stride;; stride_ *= 2) {
    if (stride_ > 1) std::erase_if(tiles_, [&](const RepeatTile& tile) { return !is_looked_at(tile.index); });
    if (tiles_.size() <= capacity_) return;
  }
}

}  // namespace dnaperiod
