#include "units/monomers/edit_distance.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <string>
#include <utility>

namespace dnaperiod::testing {
namespace {

std::int64_t plain_distance(const std::string& a, const std::string& b) {
  std::vector<std::int64_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::int64_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j)
      diagonal =
          std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + int{letter != b[j - 1]}}));
  }
  return row.back();
}

TEST(EditDistance, IsThatOfThePlainTableAndOfThePairedPositions) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 3000; ++i) {
    std::string a(random() % 60, 'A');
    for (char& letter : a) letter = "ACGT"[random() % (i % 2 == 0 ? 4 : 2)];
    std::string b = a;
    for (auto edits = random() % 12; edits > 0; --edits)
      b.replace(random() % (b.size() + 1), random() % 3, random() % 3, "ACGT"[random() % 4]);
    const std::int64_t expected = plain_distance(a, b);
    ASSERT_EQ(units::edit_distance(a, b), expected) << a << ' ' << b;
    ASSERT_EQ(units::edit_distance(a, b, 3), std::min<std::int64_t>(expected, 4));
    if (b.empty()) continue;
    const std::vector<std::uint32_t> positions = units::paired_positions(a, b);
    ASSERT_TRUE(std::ranges::is_sorted(positions));
    ASSERT_EQ(positions.back(), a.size());
    std::int64_t edits = 0;
    for (std::size_t j = 0; j < b.size(); ++j)
      edits += plain_distance(a.substr(positions[j], positions[j + 1] - positions[j]), b.substr(j, 1));
    ASSERT_EQ(edits, expected) << a << ' ' << b;
  }
}

}  // namespace
}  // namespace dnaperiod::testing
