#include "io/write/table.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "io/messages.hpp"

namespace dnaperiod {
namespace {

/// Room for any double with its decimals, and one separator.
using Digits = std::array<char, 352>;

template <typename... Format>
void append(std::string& text, char separator, Format... format) {
  Digits digits;
  char* end = std::to_chars(digits.data(), digits.data() + digits.size() - 1, format...).ptr;
  *end++ = separator;
  text.append(digits.data(), end - digits.data());
}

/// Whether a spreadsheet would run the text as a formula.
bool looks_like_formula(std::string_view text) { return text.find_first_of("=+-@") == 0; }

}  // namespace

Rows& Rows::text(std::string_view value) {
  text_ += value;
  text_ += '\t';
  return *this;
}

Rows& Rows::number(std::uint64_t value) {
  append(text_, '\t', value);
  return *this;
}

Rows& Rows::fixed(double value, int decimals) {
  if (std::isnan(value)) return missing();
  append(text_, '\t', value, std::chars_format::fixed, decimals);
  return *this;
}

Rows& Rows::general(double value, int digits) {
  if (std::isnan(value)) return missing();
  append(text_, '\t', value, std::chars_format::general, digits);
  return *this;
}

Rows& Rows::fraction(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? missing() : fixed(static_cast<double>(part) / static_cast<double>(whole), 4);
}

Rows& Rows::list(std::span<const std::uint32_t> numbers) {
  if (numbers.empty() || numbers.front() == 0) return missing();
  for (std::size_t i = 0; i < numbers.size() && numbers[i] != 0; ++i) append(text_, ',', numbers[i]);
  text_.back() = '\t';
  return *this;
}

Table::Table(const TableOptions& options, std::span<const std::string_view> columns,
             std::span<const std::string> inputs, WarningHandler warn)
    : file_(options.output), raw_names_(options.raw_names), warn_(std::move(warn)) {
  Rows header;
  if (options.with_filename) {
    header.text("file");
    for (const std::string& path : inputs) labels_.push_back(printable(path));
  }
  for (const std::string_view column : columns) header.text(column);
  header.end_row();
  if (!options.no_header) write(header);
}

Rows& Table::start_row(Rows& rows, std::size_t input, std::string_view name) const {
  if (!labels_.empty()) labels_[input] == "-" ? rows.text("-") : add_name(rows, labels_[input]);
  return add_name(rows, name);
}

Rows& Table::add_name(Rows& rows, std::string_view name) const {
  if (!raw_names_ && looks_like_formula(name.substr(0, 1))) {
    rows.text_ += '\'';
    rows.has_guarded_name_ = true;
  }
  return rows.text(name);
}

void Table::write(const Rows& rows) {
  warn_of_guard(rows);
  file_.write(rows.text_);
}

void Table::write_each(const Rows& start, std::string_view lines) {
  if (!lines.empty()) warn_of_guard(start);
  while (!lines.empty()) {
    const std::size_t length = lines.find('\n') + 1;
    file_.write(start.text_);
    file_.write(lines.substr(0, length));
    lines.remove_prefix(length);
  }
}

void Table::warn_of_guard(const Rows& rows) {
  if (!rows.has_guarded_name_ || std::exchange(warned_, true) || !warn_) return;
  warn_(
      "names that start with =, +, - or @ get a leading apostrophe, so that spreadsheets keep them as text; "
      "--raw-names turns this off");
}

}  // namespace dnaperiod
