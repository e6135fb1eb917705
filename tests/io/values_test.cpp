#include "io/write/values.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>
#include <string>

#include "io/write/value_text.hpp"

namespace dnaperiod {
namespace {

TEST(Values, ARealIsWhatItsTextSays) {
  std::mt19937_64 random(1);
  for (const Precision precision : {kFraction, kOneDecimal, Precision{std::chars_format::general, 9}}) {
    for (int i = 0; i < 20'000; ++i) {
      // Many of these lie on a half of the last digit, or next to one.
      const double tie = static_cast<double>(random() % 40'000) / 20'000 - 1;
      const double value = std::nextafter(tie, tie + i % 3 - 1) * std::pow(10, i % 5 * (i % 4));
      std::string text;
      append_value(text, value, precision);
      std::string unused;
      ASSERT_EQ(cell_of(unused, value, precision), std::bit_cast<Cell>(std::stod(text))) << text;
    }
  }
}

}  // namespace
}  // namespace dnaperiod
