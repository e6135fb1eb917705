// A table of numbers as rows of cells. Its delimiter and header are found from its first lines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/text/line_reader.hpp"

namespace dnaperiod {

/// Without the blanks and quotes around them.
using Cells = std::vector<std::string_view>;

struct TableRow {
  std::uint64_t line = 0;
  std::uint64_t blank_line = 0;  ///< the first between it and the row above; 0 if there is none
  std::string_view text;
  Cells cells;
};

/// Faults throw Error.
class NumericTable {
 public:
  /// "-" is standard input.
  explicit NumericTable(const std::string& path);

  /// A tab, a semicolon or a comma; or a space, for any blanks.
  char delimiter() const { return delimiter_; }
  /// The lines above the numbers: any titles, then the column names.
  std::span<const TableRow> header_rows() const { return std::span(head_).first(header_lines_); }
  /// A few rows from the top, to tell what the columns hold. Empty if the table has none.
  std::span<const TableRow> first_rows() const { return std::span(head_).subspan(header_lines_); }
  /// Empty if the columns have no names.
  const Cells& names() const { return names_; }
  /// The column of the first of these names that there is, in the same case or else in any.
  std::optional<std::size_t> find_column(std::initializer_list<std::string_view> names) const;

  /// Each row below the header in turn, valid until the next call; then null.
  const TableRow* next();

  std::string locate(std::uint64_t line, std::string_view cause) const { return lines_.locate(line, cause); }
  [[noreturn]] void fail(std::uint64_t line, std::string_view cause) const {
    throw Error(locate(line, cause));
  }

 private:
  bool read_line(TableRow& row);
  void find_names();

  LineReader lines_;
  std::string comment_;  ///< the last above all else, which may name the columns
  std::vector<std::string> head_text_;
  std::vector<TableRow> head_;
  char delimiter_ = ' ';
  std::size_t header_lines_ = 0;
  Cells names_;
  std::size_t rows_given_ = 0;
  TableRow row_;
};

/// The number of cells up to the last that is not empty.
std::size_t filled_width(const Cells& cells);

/// A number, or NaN for an empty cell, an infinity or a usual word for a missing value. Otherwise nothing.
std::optional<double> parse_value(std::string_view cell);

bool equal_but_for_case(std::string_view first, std::string_view second);

}  // namespace dnaperiod
