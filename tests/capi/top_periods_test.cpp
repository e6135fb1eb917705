#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <future>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "dnaperiod.h"
#include "tests/support/gpu.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sequences.hpp"

namespace dnaperiod {
namespace {

using ::testing::ElementsAre;
using Top = std::array<int, 5>;
using Codes = std::array<int, 256>;

Codes codes_with(int other) {
  Codes codes{};
  codes.fill(other);
  for (int code = 0; code < 4; ++code) codes["ACGT"[code]] = code;
  return codes;
}

Top top_periods(std::string letters, int max_distance = 6000, Codes codes = codes_with(-1)) {
  Top top{-1, -1, -1, -1, -1};
  EXPECT_EQ(GetTopPeriods_cuda(reinterpret_cast<unsigned char*>(letters.data()),
                               static_cast<int>(letters.size()), top.data(), codes.data(), max_distance),
            0);
  return top;
}

/// The ranking as it is defined, for lengths whose sums are exact in a double.
Top reference_ranking(const std::string& letters, int max_distance) {
  const std::vector<std::uint64_t> matches = reference::histogram(letters, 5999).matches;
  double n = 0;
  std::array<double, 4> sums{};
  for (std::size_t d = 1; d + 2 <= letters.size(); ++d) {
    const double count = d < matches.size() ? static_cast<double>(matches[d]) : 0;
    n += 1;
    sums = {sums[0] + n, sums[1] + n * n, sums[2] + count, sums[3] + n * count};
  }
  const double divisor = n * sums[1] - sums[0] * sums[0];
  const double slope = divisor == 0 ? 0 : (n * sums[3] - sums[0] * sums[2]) / divisor;
  const auto value = [&](int d) { return static_cast<double>(matches[d]) - d * slope; };

  std::vector<int> lags(std::min<std::size_t>(matches.size() - 1, max_distance));
  std::iota(lags.begin(), lags.end(), 1);
  std::erase_if(lags, [&](int d) { return value(d) <= -1; });
  std::ranges::stable_sort(lags, std::greater{}, value);
  Top top{};
  std::copy_n(lags.begin(), std::min(lags.size(), top.size()), top.begin());
  return top;
}

TEST(GetTopPeriods, GivesTheKnownAnswers) {
  EXPECT_THAT(top_periods("ACGTACGT"), ElementsAre(4, 1, 2, 3, 5));
  EXPECT_THAT(top_periods("AAA"), ElementsAre(1, 0, 0, 0, 0));
  EXPECT_THAT(top_periods("AA"), ElementsAre(0, 0, 0, 0, 0));
  EXPECT_THAT(top_periods(""), ElementsAre(0, 0, 0, 0, 0));
  EXPECT_THAT(top_periods("ACGTACGT", 2), ElementsAre(1, 2, 0, 0, 0));
  EXPECT_THAT(top_periods("ACGTACGT", -5), ElementsAre(0, 0, 0, 0, 0));
}

TEST(GetTopPeriods, RefusesBadArgumentsAndLeavesTheResultAlone) {
  Codes codes = codes_with(0);
  Top top{9, 9, 9, 9, 9};
  std::array<unsigned char, 4> letters{'A', 'C', 'G', 'T'};
  EXPECT_EQ(GetTopPeriods_cuda(nullptr, 4, top.data(), codes.data(), 9), 1);
  EXPECT_EQ(GetTopPeriods_cuda(letters.data(), -1, top.data(), codes.data(), 9), 1);
  EXPECT_EQ(GetTopPeriods_cuda(letters.data(), 4, nullptr, codes.data(), 9), 1);
  EXPECT_EQ(GetTopPeriods_cuda(letters.data(), 4, top.data(), nullptr, 9), 1);
  EXPECT_THAT(top, ElementsAre(9, 9, 9, 9, 9));
}

TEST(GetTopPeriods, FollowsTheCallersCodes) {
  std::mt19937_64 random(2);
  const std::string letters = testing::patchwork(random, 900) + std::string(200, 'N');
  std::string as_a = letters;
  std::ranges::replace(as_a, 'N', 'A');
  std::string as_high_byte = letters;
  std::ranges::replace(as_high_byte, 'N', '\xff');
  EXPECT_EQ(top_periods(letters, 500, codes_with(0)), reference_ranking(as_a, 500));
  EXPECT_EQ(top_periods(as_high_byte, 500, codes_with(4)), reference_ranking(letters, 500));
}

// Where there is a GPU, the longer of these run on it.
TEST(GetTopPeriods, FollowsTheDefinitionFromManyThreadsWithOrWithoutCuda) {
  EXPECT_EQ(has_actual_gpu(), testing::find_gpu() ? 1 : 0);
  std::mt19937_64 random(3);
  std::vector<std::pair<std::string, Top>> cases;
  for (const std::size_t length : {3, 4, 13, 17, 63, 64, 65, 100, 1611, 6001, 8191, 8192, 9000}) {
    const std::string letters = testing::patchwork(random, length);
    cases.emplace_back(letters, reference_ranking(letters, 2000));
  }
  std::vector<std::future<void>> threads(16);
  for (auto& thread : threads) {
    thread = std::async(std::launch::async, [&cases] {
      for (const auto& [letters, expected] : cases)
        EXPECT_EQ(top_periods(letters, 2000), expected) << letters.size();
    });
  }
}

TEST(GetTopPeriods, JoinsThePiecesOfALongSequenceWithOrWithoutCuda) {
  std::mt19937_64 random(4);
  const std::string unit = testing::draw_letters(random, 1000);
  std::string letters;
  while (letters.size() < 700'000) letters += unit;
  EXPECT_THAT(top_periods(letters), ElementsAre(1000, 2000, 3000, 4000, 5000));
}

}  // namespace
}  // namespace dnaperiod
