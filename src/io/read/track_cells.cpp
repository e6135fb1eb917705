#include "io/read/track_cells.hpp"

#include <strings.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/words.hpp"

namespace dnaperiod {

char find_separator(std::string_view line) {
  for (const char separator : {'\t', ';', ','}) {
    if (line.find(separator) != std::string_view::npos) return separator;
  }
  return ' ';
}

void split_cells(std::string_view line, char separator, Cells& cells) {
  cells.clear();
  const auto separates = [separator](char letter) {
    return separator == ' ' ? is_blank(letter) : letter == separator;
  };
  for (bool is_last = false; !is_last;) {
    if (separator == ' ') line = trim(line);
    std::size_t length = 0;
    bool in_quotes = false;
    for (; length < line.size() && (in_quotes || !separates(line[length])); ++length) {
      if (line[length] == '"' && line.front() == '"') in_quotes = !in_quotes;
    }
    std::string_view cell = trim(line.substr(0, length));
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
      cell = trim(cell.substr(1, cell.size() - 2));
    cells.push_back(cell);
    is_last = length == line.size();
    line.remove_prefix(std::min(length + 1, line.size()));
  }
}

std::size_t filled_width(const Cells& cells) {
  std::size_t width = cells.size();
  while (width > 0 && cells[width - 1].empty()) --width;
  return width;
}

std::optional<double> parse_value(std::string_view cell) {
  constexpr std::string_view kMinusSign = "\xe2\x88\x92";
  std::string_view digits = cell;
  const bool is_negative = take_prefix(digits, "-") || take_prefix(digits, kMinusSign);
  if (!is_negative) take_prefix(digits, "+");
  double value = 0;
  const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (fault == std::errc{} && end == digits.data() + digits.size() && digits.front() != '-') {
    if (!std::isfinite(value)) return NAN;
    return is_negative ? -value : value;
  }
  for (const std::string_view word : {"", ".", "NA", "N/A", "#N/A", "null", "None"}) {
    if (equal_but_for_case(cell, word)) return NAN;
  }
  return std::nullopt;
}

std::optional<std::uint64_t> parse_position(std::string_view cell) {
  // R writes 1e+05 only where it is exact, but a spreadsheet's 1.23E+08 has lost digits.
  constexpr double kLargestExact = 0x1p53;
  const double value = parse_value(cell).value_or(NAN);
  const bool is_whole = value >= 0 && value < kLargestExact && value == std::floor(value);
  if (!is_whole || cell.find('E') != std::string_view::npos) return std::nullopt;
  return static_cast<std::uint64_t>(value);
}

bool equal_but_for_case(std::string_view first, std::string_view second) {
  return first.size() == second.size() &&
         (first.empty() || strncasecmp(first.data(), second.data(), first.size()) == 0);
}

}  // namespace dnaperiod
