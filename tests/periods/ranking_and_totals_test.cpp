#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <vector>

#include "periods/classic_ranking.hpp"
#include "periods/totals.hpp"

namespace dnaperiod {
namespace {

using ::testing::ElementsAre;

TEST(ClassicRanking, KeepsItsSumsExactOnAHugeRecord) {
  // The trend falls by about 0.01 a lag, which puts lag 5000 ahead of lag 10, but not of lag 20.
  std::vector<std::uint64_t> matches(kClassicMaxLag + 1, 280'000'000'000);
  matches[10] += 1'000'000;
  matches[20] += 1'000'100;
  matches[5000] += 999'990;
  const TopPeriods top = classic_ranking(matches, 1'000'000'000, 1, 6000);
  EXPECT_THAT(top, ElementsAre(20, 5000, 10, 5999, 5998));
}

TEST(PeriodTotals, GroupsNoisyCallsOfOneUnit) {
  PeriodTotals tally;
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
