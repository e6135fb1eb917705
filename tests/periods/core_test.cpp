#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "counts/summary.hpp"
#include "periods/classic_ranking.hpp"
#include "periods/period_tally.hpp"
#include "sequence/packed_sequence.hpp"
#include "tests/support/sequences.hpp"

namespace dnaperiod {
namespace {

using ::testing::ElementsAre;

TEST(CopyPositions, JoinsAnyTwoStretches) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 2000; ++round) {
    const std::string source = testing::draw_letters(random, 1 + random() % 300, "ACGTN");
    const std::string kept = testing::draw_letters(random, random() % 130, "ACGTN");
    const std::size_t from = random() % source.size();
    const std::size_t count = 1 + random() % (source.size() - from);
    const PackedSequence before(kept + std::string(count, 'T'));
    std::vector<Word> words(before.words().begin(), before.words().end());
    copy_positions(PackedSequence(source).words(), from, count, words, kept.size());
    ASSERT_TRUE(std::ranges::equal(words, PackedSequence(kept + source.substr(from, count)).words()));
  }
}

TEST(Selection, CopesWithTiesAndRanksOutOfRange) {
  IdentityCounts counts{};
  counts[17] = 5;
  EXPECT_EQ(kth_smallest(counts, 1), 17);
  EXPECT_EQ(kth_smallest(counts, 5), 17);
  EXPECT_EQ(kth_smallest(counts, 6), 64);
}

TEST(MinIdentity, RoundsUpToWholeBases) {
  EXPECT_EQ(equal_bases_for(0.75), 48);
  EXPECT_EQ(equal_bases_for(0.751), 49);
  EXPECT_EQ(equal_bases_for(0), 0);
  EXPECT_EQ(equal_bases_for(1), 64);
}

TEST(ClassicRanking, KeepsItsSumsExactOnAHugeRecord) {
  // The trend falls by about 0.01 a lag, which puts lag 5000 ahead of lag 10, but not of lag 20.
  std::vector<std::uint64_t> matches(kClassicMaxLag + 1, 280'000'000'000);
  matches[10] += 1'000'000;
  matches[20] += 1'000'100;
  matches[5000] += 999'990;
  const TopPeriods top = classic_ranking(matches, 1'000'000'000, 1, 6000);
  EXPECT_THAT(top, ElementsAre(20, 5000, 10, 5999, 5998));
}

TEST(PeriodTally, GroupsNoisyCallsOfOneUnit) {
  PeriodTally tally;
  for (const std::uint32_t period : {298, 300, 300, 301, 304, 330, 25, 26, 26, 0})
    tally.add_call(100, period, period);
  tally.add_call(10'000, 2000, 171);
  EXPECT_EQ(tally.with_period, (Amount{10, 10'900}));
  EXPECT_THAT(commonest(tally.periods, &Amount::regions, 3),
              ElementsAre(PeriodGroup{300, 298, 304, {5, 500}}, PeriodGroup{26, 26, 26, {2, 200}},
                          PeriodGroup{25, 25, 25, {1, 100}}));
  EXPECT_EQ(commonest(tally.monomers, &Amount::bases, 1).at(0).period, 171);
}

}  // namespace
}  // namespace dnaperiod
