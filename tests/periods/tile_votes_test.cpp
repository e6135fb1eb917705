#include "periods/tile_votes.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace dnaperiod::testing {
namespace {

using ::testing::ElementsAreArray;

TEST(Votes, CountCloseMatchesByDistanceOverPiecesInAnyOrder) {
  const std::vector first{make_tile_match(3, 64), make_tile_match(-3, 48), make_tile_match(2, 47)};
  const std::vector second{TileMatch{}, make_tile_match(-5, 60)};
  TileVotes whole;
  whole.reset(5);
  whole.add(first);
  whole.add(second);
  EXPECT_THAT(whole.by_distance(), ElementsAreArray({0U, 0U, 0U, 2U, 0U, 1U}));

  TileVotes merged;
  merged.reset(5);
  for (const auto& tiles : {second, std::vector<TileMatch>{}, first}) {
    TileVotes piece;
    piece.reset(5);
    piece.add(tiles);
    merged.merge(piece);
  }
  EXPECT_TRUE(std::ranges::equal(merged.by_distance(), whole.by_distance()));
  whole.reset(5);
  EXPECT_TRUE(whole.by_distance().empty());
}

}  // namespace
}  // namespace dnaperiod::testing
