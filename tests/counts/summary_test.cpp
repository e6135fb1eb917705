#include "counts/summary.hpp"

#include <gtest/gtest.h>

namespace dnaperiod {
namespace {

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

}  // namespace
}  // namespace dnaperiod
