#include "io/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

#include "io/messages.hpp"
#include "io/words.hpp"
#include "sequence/error.hpp"
#include "sequence/interval.hpp"

namespace dnaperiod {
namespace {

[[noreturn]] void refuse(std::string_view text, std::string_view cause) {
  throw Error(fmt::format("{} {}", excerpt(text), cause));
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

/// The digits before the point, which commas may set off in threes.
std::string take_whole_part(std::string_view& rest, std::string_view text) {
  std::string digits(take_digits(rest));
  const bool may_have_groups = !digits.empty() && digits.size() <= 3 && digits[0] != '0';
  while (take_prefix(rest, ",")) {
    const std::string_view group = take_digits(rest);
    if (!may_have_groups || group.size() != 3) {
      refuse(text, "has a comma that does not set off thousands; write decimals with a point");
    }
    digits += group;
  }
  return digits;
}

/// The power of ten that what follows the digits stands for.
std::size_t exponent_of(std::string_view suffix, std::string_view text) {
  std::string lower(trim(suffix));
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  std::string_view rest = lower;
  std::size_t exponent = 0;
  bool sound = true;
  if (take_prefix(rest, "e+") || take_prefix(rest, "e")) {
    const std::string_view digits = take_digits(rest);
    sound = !digits.empty() && digits.size() <= 3;
    if (sound) exponent = std::stoul(std::string(digits));
  } else if (const std::size_t unit = rest.find_first_of("kmg"); unit == 0) {
    exponent = 3 * (std::string_view("kmg").find(rest[0]) + 1);
    rest.remove_prefix(1);
  }
  if (!sound || !(rest.empty() || rest == "b" || rest == "bp")) {
    refuse(text, "is not a whole number such as 10000, 10,000, 10k or 1.5M");
  }
  return exponent;
}

/// Empty unless the text is one finite number without a sign.
std::optional<double> read_decimal(std::string_view text) {
  const char* const end = text.data() + text.size();
  double value = 0;
  const auto [stop, fault] = std::from_chars(text.data(), end, value);
  if (fault != std::errc{} || stop != end || text.starts_with('-') || !std::isfinite(value))
    return std::nullopt;
  return value;
}

}  // namespace

std::uint64_t parse_length(std::string_view text) {
  std::string_view rest = trim(text);
  if (rest.size() > 1 && rest[0] == '-' && is_digit(rest[1])) refuse(text, "is negative");
  take_prefix(rest, "+");
  std::string digits = take_whole_part(rest, text);
  std::string_view decimals = take_prefix(rest, ".") ? take_digits(rest) : "";
  if (digits.empty() && decimals.empty()) refuse(text, "is not a number");
  const std::size_t exponent = exponent_of(rest, text);

  if (exponent == 0 && decimals.size() == 3 && !digits.empty() && digits.size() <= 3 && digits[0] != '0') {
    refuse(text, "is ambiguous: the point may mark thousands or decimals; write it without one");
  }
  while (decimals.ends_with('0')) decimals.remove_suffix(1);
  if (decimals.size() > exponent) refuse(text, "is not a whole number");
  digits += decimals;
  digits.append(exponent - decimals.size(), '0');

  std::uint64_t value = 0;
  const std::errc fault = std::from_chars(digits.data(), digits.data() + digits.size(), value).ec;
  if (fault == std::errc::result_out_of_range || value > kOpenEnd) refuse(text, "is too large");
  return value;
}

double parse_fraction(std::string_view text) {
  std::string number(trim(text));
  // Shifting the exponent rounds once, so that 7% and 0.07 are the same double.
  if (number.ends_with('%')) number = std::string(trim({number.data(), number.size() - 1})) + "e-2";
  const std::optional<double> value = read_decimal(number);
  if (!value || *value > 1) refuse(text, "is not a number from 0 to 1, such as 0.75 or 75%");
  return *value;
}

double parse_amount(std::string_view text) {
  const std::optional<double> value = read_decimal(trim(text));
  if (!value) refuse(text, "is not a number from 0 up, such as 3 or 2.5");
  return *value;
}

}  // namespace dnaperiod
