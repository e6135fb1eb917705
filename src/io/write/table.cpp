#include "io/write/table.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "io/messages.hpp"
#include "io/words.hpp"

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

Table::Table(const TableOptions& options, std::span<const std::string_view> columns, TrackFormat format)
    : file_(options.open(options.output)), raw_names_(options.raw_names), warn_(options.warn) {
  std::string header = options.key_column;
  if (options.with_filename) {
    header = "file\t" + header;
    for (const std::string& path : options.inputs) labels_.push_back(printable(path));
  }
  for (const std::string_view column : columns) (header += '\t') += column;
  if (options.no_header || format == TrackFormat::kBed) return;
  if (options.comment_header) header = '#' + header;
  file_->write(format == TrackFormat::kGff3 ? "##gff-version 3\n" : header + '\n');
}

void Table::start_row(Rows& rows, std::size_t input, std::string_view name) const {
  if (!labels_.empty()) labels_[input] == "-" ? add(rows, "-", {}) : add(rows, Name{labels_[input]});
  add(rows, Name{name});
}

void Table::add(Rows& rows, Name name, Precision precision) const {
  if (!raw_names_ && needs_guard(name.text)) {
    rows.text += '\'';
    rows.has_guarded_name = true;
  }
  add(rows, name.text, precision);
}

void Table::write(const Rows& rows) {
  warn_of_guard(rows);
  file_->write(rows.text);
}

void Table::write_each(const Rows& start, const Rows& ends) {
  if (!ends.text.empty()) warn_of_guard(start);
  for (std::string_view lines = ends.text; !lines.empty();) {
    const std::size_t length = lines.find('\n') + 1;
    file_->write(start.text);
    file_->write(lines.substr(0, length));
    lines.remove_prefix(length);
  }
}

void Table::warn_of_guard(const Rows& rows) {
  if (!rows.has_guarded_name || std::exchange(warned_, true) || !warn_) return;
  warn_(
      "names that start with =, +, -, @ or a double quote get a leading apostrophe, so that spreadsheets "
      "keep them as text; "
      "--raw-names turns this off");
}

}  // namespace dnaperiod
