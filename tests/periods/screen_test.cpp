#include "counts/screen.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "cuda/counts/backend.hpp"
#include "periods/lag_sums.hpp"
#include "tests/support/analyse.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/simulate.hpp"

namespace dnaperiod::testing {
namespace {

TEST(Screen, BlocksCoverEveryLagOnce) {
  std::int32_t next = 2;
  for (std::int32_t number = 0; next <= static_cast<std::int32_t>(kMaxPeriodLimit); ++number) {
    const LagBlock block = LagBlock::numbered(number, kMaxPeriodLimit);
    ASSERT_EQ(block.first, next);
    next = block.last + 1;
  }
}

TEST(Screen, ItsBitsSufficeUpToItsLimit) {
  EXPECT_TRUE(LagBlock::numbered(64, Screen::kMaxLags).is_empty());
  EXPECT_FALSE((LagBlock{Screen::kMaxLags, Screen::kMaxLags}.admits(radius_of_level(Screen::kLevels))));
}

Screen reference_screen(const std::string& letters) {
  if (letters.find_first_not_of("ACGT") != std::string::npos) return {};
  LagSums sums;
  sums.assign(count(letters, kDefaultMaxPeriod).lags);
  const auto matches = [&](Band band) { return static_cast<std::uint64_t>(sums.matches(band)); };
  const auto pairs = [&](Band band) { return static_cast<std::uint64_t>(sums.pairs(band)); };
  Screen screen{.is_known = 1, .blocks = {}};
  for (int number = 0; number < 64; ++number) {
    const LagBlock block = LagBlock::numbered(number, last_screened_lag(letters.size(), sums.max_lag()));
    for (int level = 0; !block.is_empty() && block.admits(radius_of_level(level)); ++level) {
      const Lag radius = radius_of_level(level);
      const Band around = Band::around(block.middle(), block.surround(radius));
      const std::uint64_t bar =
          screen_bar(block, radius, matches(around), pairs(around), pairs(Band::around(block.middle(), 0)));
      for (Lag lag = block.first; lag <= block.last; lag += std::max(1, radius / 2)) {
        const Band band = Band::around(lag, radius);
        if (matches(band) * kBarScale > bar * pairs(band)) screen.blocks[level] |= 1ULL << number;
      }
    }
  }
  return screen;
}

TEST(Screen, CudaGivesThatOfThePlainLoop) {
  const auto gpu = find_gpu();
  if (!gpu) GTEST_SKIP() << "no GPU";
  Simulator simulator(60);
  std::vector<std::string> regions{"", "AC", "ACG", tandem("A", 900), "ACGTN" + simulator.dna(500)};
  for (const std::size_t length : {5, 12, 150, 1000, 1025, 6001, 10'000, 40'000}) {
    regions.push_back(simulator.dna(length, 0.3));
    const std::string array = tandem(simulator.unit(2 + length / 20), length / 3);
    regions.push_back(simulator.mutate(array, {0.04, 0.06}) + simulator.dna(length));
  }
  Batch batch({.wants_screen = true});
  for (const std::string& letters : regions) batch.add(letters.size(), 0, letters.size());
  const auto backend = cuda::make_backend(gpu->fastest);
  auto staged = backend->stage(batch).begin();
  for (const std::string& letters : regions)
    staged = std::ranges::copy(PackedSequence(letters).words(), staged).out;
  const BatchCounts counts = backend->run(batch);
  for (std::size_t i = 0; i < regions.size(); ++i)
    EXPECT_EQ(counts.screens[i], reference_screen(regions[i])) << i;
}

}  // namespace
}  // namespace dnaperiod::testing
