// Words in a line of text.
#pragma once

#include <cstddef>
#include <string_view>

namespace dnaperiod {

constexpr bool is_blank(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\v' || letter == '\f';
}
constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// Removes the first word from `text` and returns it. It is empty if there is none.
constexpr std::string_view take_word(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  std::size_t length = 0;
  while (length < text.size() && (text[length] > ' ' || !is_blank(text[length]))) ++length;
  const std::string_view word = text.substr(0, length);
  text.remove_prefix(length);
  return word;
}

constexpr std::string_view first_word(std::string_view text) { return take_word(text); }

/// Whether a spreadsheet would run a name as a formula, or read on past its end for a closing quote.
constexpr bool needs_guard(std::string_view name) { return name.substr(0, 1).find_first_of("=+-@\"") == 0; }

/// A name without the apostrophe that our tables guard it with.
constexpr std::string_view unguarded(std::string_view name) {
  return name.starts_with('\'') && needs_guard(name.substr(1)) ? name.substr(1) : name;
}

/// Removes `prefix` from `text` if it is there.
constexpr bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace dnaperiod
