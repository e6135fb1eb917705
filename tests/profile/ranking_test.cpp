// The reduction and selection behind --top and --quantiles.
#include "profile/ranking.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "tests/support/gpu.hpp"

namespace dnaperiod::profile {
namespace {

/// With many ties, and one in ten missing.
std::vector<double> draw_distances(std::size_t count, std::uint64_t distinct) {
  std::mt19937_64 random(count);
  std::vector<double> values(count);
  for (double& value : values) value = random() % 10 == 0 ? NAN : std::sqrt(random() % distinct);
  return values;
}

void check_quantiles(Ranking& ranking, std::vector<double> values) {
  const Quantiles quantiles = ranking.quantiles(values);
  std::erase_if(values, [](double value) { return std::isnan(value); });
  std::ranges::sort(values);
  ASSERT_EQ(quantiles.scored, values.size());
  for (std::size_t i = 0; i < kPercentiles.size() && !values.empty(); ++i) {
    std::size_t rank = 1;
    while (100 * rank < kPercentiles[i] * values.size()) ++rank;
    EXPECT_EQ(quantiles.values[i], values[rank - 1]);
  }
}

void check_top(Ranking& ranking, std::vector<double> values) {
  const auto overlaps = [](std::uint64_t window) {
    const auto i = static_cast<std::int64_t>(window);
    return Overlaps{{i - 20, i + 21}, {i + 4090, i + 4100}};
  };
  const TopWindows top = ranking.top(values, 5, overlaps);
  TopWindows expected;
  for (int turn = 0; turn < 10; ++turn) {
    const double sign = turn % 2 == 0 ? 1 : -1;
    const auto best =
        std::ranges::min_element(values, {}, [sign](double x) { return std::isnan(x) ? 1e9 : sign * x; });
    if (best == values.end() || std::isnan(*best)) break;
    (turn % 2 == 0 ? expected.motifs : expected.discords).push_back(best - values.begin());
    const Overlaps taken = overlaps(best - values.begin());
    for (Range range : {taken.own, turn % 2 == 0 ? taken.of_match : Range{}}) {
      for (range = range.within({0, std::ssize(values)}); range.size() != 0;) values[range.first++] = NAN;
    }
  }
  EXPECT_EQ(top.motifs, expected.motifs);
  EXPECT_EQ(top.discords, expected.discords);
}

void check_ranking(BackendChoice choice) {
  GpuPolicy gpu(choice, 1);
  Ranking ranking(gpu);
  for (const std::size_t count : {0, 1, 2, 100, 4096, 4097, 70'001}) {
    for (const std::uint64_t distinct : {1, 30, 1'000'000}) {
      check_quantiles(ranking, draw_distances(count, distinct));
      check_top(ranking, draw_distances(count, distinct));
    }
  }
}

TEST(Ranking, EqualsSorting) { check_ranking(BackendChoice::kCpu); }

TEST(Ranking, EqualsSorting_cuda) {
  if (!testing::find_gpu()) GTEST_SKIP() << "no GPU";
  check_ranking(BackendChoice::kCuda);
}

}  // namespace
}  // namespace dnaperiod::profile
