// Chunks are cut into parts between their seeds, and no array is lost to a cut.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "arrays/part_list.hpp"
#include "arrays/seeds/seed_search.hpp"
#include "tests/support/simulate.hpp"

namespace dnaperiod::arrays {
namespace {

/// The letters, with the seeds of others that are as long.
Chunk with_seeds_of(const std::string& letters, const std::string& seeded) {
  const auto length = static_cast<Position>(seeded.size());
  std::vector<Chain> seeds = SeedSearch(100).find(PackedSequence(seeded).words(), {length, {0, length}});
  std::erase_if(seeds, [](const Chain& chain) { return !chain.is_seed(); });
  return {PackedSequence(letters), 0, seeds};
}

/// The long repeats, and the parts that they end up in.
std::pair<std::vector<Range>, std::size_t> described(Chunk chunk) {
  SharedParts shared;
  PartList list({}, shared);
  list.add(chunk);
  const std::vector<DescribedPart> parts = list.finish();
  std::vector<Range> places;
  for (const auto& [part, found] : parts) {
    for (const Repeat& repeat : found.repeats) places.push_back(repeat.place.shifted(part.range.start));
  }
  return {places, parts.size()};
}

TEST(Parts, AreJoinedOnlyWhereAnArrayRunsAcrossTheCut) {
  testing::Simulator simulate(5);
  const std::string whole = testing::tandem(simulate.unit(20), 3400);
  const std::string ends = whole.substr(0, 200) + simulate.dna(3000) + whole.substr(3200);

  const auto [apart, parts_apart] = described(with_seeds_of(ends, ends));
  EXPECT_EQ(apart.size(), 2);
  EXPECT_GE(parts_apart, 2);

  const auto [joined, parts_joined] = described(with_seeds_of(whole, ends));
  EXPECT_EQ(joined, (std::vector<Range>{{0, 3400}}));
  EXPECT_EQ(parts_joined, 1);
}

}  // namespace
}  // namespace dnaperiod::arrays
