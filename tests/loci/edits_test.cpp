#include "loci/edits.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "tests/support/sequences.hpp"

namespace dnaperiod::loci {
namespace {

int plain_distance(const std::string& text, const std::string& motif) {
  std::vector<int> row((2 * text.size() / motif.size() + 2) * motif.size());
  for (const char letter : text) {
    const std::vector<int> before = row;
    ++row[0];
    for (std::size_t i = 1; i < row.size(); ++i)
      row[i] =
          std::min({before[i - 1] + int{letter != motif[i % motif.size()]}, before[i] + 1, row[i - 1] + 1});
  }
  return std::ranges::min(row);
}

TEST(Ring, EqualsThePlainDefinitionOnNoisyRepeats) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 300; ++round) {
    const std::string motif = testing::draw_letters(random, 1 + random() % (round % 2 == 0 ? 6 : 80));
    std::string text;
    for (std::size_t i = random() % motif.size(), end = i + random() % 300; i < end; ++i) {
      if (random() % 20 != 0) text += motif[i % motif.size()];
      if (random() % 20 == 0) text += testing::draw_letters(random, 1);
    }
    const int expected = plain_distance(text, motif);
    ASSERT_EQ(Ring(motif).edits(text, 1000), expected) << motif << ' ' << text;
    ASSERT_EQ(Ring(motif).edits(text, 3) > 3, expected > 3);
  }
}

}  // namespace
}  // namespace dnaperiod::loci
