#include "io/write/value_text.hpp"

#include <array>
#include <cmath>

namespace dnaperiod {
namespace {

template <typename... Format>
void append_number(std::string& text, Format... format) {
  std::array<char, 352> digits;  // room for any double with its decimals
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), format...).ptr;
  text.append(digits.data(), end - digits.data());
}

}  // namespace

void append_value(std::string& text, std::string_view value, Precision /*precision*/) { text += value; }

void append_value(std::string& text, std::uint64_t value, Precision /*precision*/) {
  append_number(text, value);
}

void append_value(std::string& text, double value, Precision precision) {
  if (std::isnan(value)) return append_value(text, "NA", precision);
  append_number(text, value, precision.style, precision.digits);
}

void append_value(std::string& text, std::span<const std::uint32_t> numbers, Precision precision) {
  if (numbers.empty() || numbers.front() == 0) return append_value(text, "NA", precision);
  for (std::size_t i = 0; i < numbers.size() && numbers[i] != 0; ++i) {
    if (i != 0) text += ',';
    append_number(text, numbers[i]);
  }
}

}  // namespace dnaperiod
