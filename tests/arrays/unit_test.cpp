#include "arrays/unit.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <string>

#include "arrays/model.hpp"
#include "arrays/row.hpp"
#include "tests/arrays/codes.hpp"
#include "tests/support/sequences.hpp"

namespace dnaperiod::testing {
namespace {

TEST(Unit, SpellingIsTheFirstOfAllRotations) {
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 2000; ++trial) {
    const std::string unit = draw_letters(random, 1 + random() % 12, "AC");
    std::string least = unit;
    for (std::size_t i = 0; i < unit.size(); ++i) least = std::min(least, unit.substr(i) + unit.substr(0, i));
    ASSERT_EQ(spelling(codes_of(unit)), least);
  }
}

TEST(Unit, RootIsTheShortestExactUnit) {
  std::mt19937_64 random(3);
  for (int trial = 0; trial < 2000; ++trial) {
    const std::string unit = draw_letters(random, 1 + random() % 12, "AAAC");
    arrays::Unit root = codes_of(unit);
    arrays::cut_to_root(root);
    ASSERT_EQ(root.size(), (unit + unit).find(unit, 1)) << unit;
  }
}

TEST(Model, CostsAreLogarithms) {
  for (const double chance : {1.0, 0.995, 0.5, 0.39, 0.01, 1e-6})
    EXPECT_NEAR(static_cast<double>(arrays::cost_of(chance)), -std::log2(chance) * arrays::kBit, 0.5);
  for (arrays::Position count = 1; count < 2'000'000; count += 1 + count / 7)
    EXPECT_NEAR(static_cast<double>(arrays::cost_of_one_in(count)) / arrays::kBit, std::log2(count), 0.12);
}

}  // namespace
}  // namespace dnaperiod::testing
