#include "periods/repeat_tiles.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "tests/support/simulate.hpp"

namespace dnaperiod::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::ElementsAreArray;

TEST(RepeatTiles, KeepPoorMatchesOnlyWhereTheRegionMayBeARead) {
  const std::vector matches{make_tile_match(-300, 48), make_tile_match(200, 33), make_tile_match(100, 31),
                            TileMatch{}};
  const std::vector<Word> words(matches.size());
  RepeatTiles tiles;
  tiles.add(0, matches, words);
  tiles.add(RepeatTiles::kLongestRead, matches, words);
  EXPECT_THAT(tiles.tiles(), ElementsAre(RepeatTile{0, -300, 48, 0}, RepeatTile{1, 200, 33, 0},
                                         RepeatTile{RepeatTiles::kLongestRead, -300, 48, 0}));
}

TEST(RepeatTiles, NameAShortPeriodButNotItsMultiples) {
  for (const std::string_view unit : {"A", "CA", "GGAAT", "TTAGGG"}) {
    RepeatTiles tiles;
    tiles.add(0, std::vector{make_tile_match(900, 64)}, PackedSequence(tandem(unit, 128)).words());
    EXPECT_EQ(tiles.tiles().front().short_periods, 1 << (unit.size() - 1)) << unit;
  }
}

TEST(RepeatTiles, ThinOutAlikeWholeOrInPieces) {
  constexpr std::size_t kCapacity = 100;
  const std::vector matches(1000, make_tile_match(171, 60));
  const std::vector<Word> words(matches.size());
  RepeatTiles whole(kCapacity);
  whole.add(0, matches, words);
  EXPECT_EQ(whole.stride(), 16);
  EXPECT_EQ(whole.tiles().size(), 63);

  RepeatTiles merged(kCapacity);
  for (const std::size_t first : {0, 250, 500, 750}) {
    RepeatTiles piece(kCapacity);
    piece.add(first, std::span(matches).first(250), words);
    merged.append(piece);
  }
  EXPECT_EQ(merged.stride(), whole.stride());
  EXPECT_THAT(merged.tiles(), ElementsAreArray(whole.tiles()));
}

}  // namespace
}  // namespace dnaperiod::testing
