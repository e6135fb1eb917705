// Tab-separated tables. Workers format rows side by side, and one thread writes them in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/write/columns.hpp"
#include "io/write/output.hpp"
#include "sequence/error.hpp"

namespace dnaperiod {

// These add a value to `text` as every table prints it.
void append_value(std::string& text, std::string_view value, Precision precision);
void append_value(std::string& text, std::uint64_t value, Precision precision);
void append_value(std::string& text, double value, Precision precision);
/// The numbers before the first zero, with commas; NA if there are none.
void append_value(std::string& text, std::span<const std::uint32_t> numbers, Precision precision);

inline void append_value(std::string& text, std::uint32_t value, Precision precision) {
  append_value(text, std::uint64_t{value}, precision);
}

template <typename Value>
void append_value(std::string& text, const std::optional<Value>& value, Precision precision) {
  value ? append_value(text, *value, precision) : append_value(text, "NA", precision);
}

enum class TrackFormat { kTable, kBed, kGff3 };

struct TableOptions {
  std::string output;               ///< "" or "-" for standard output
  std::vector<std::string> inputs;  ///< the paths, for the `file` column and for messages
  std::string key_column = "name";
  bool no_header = false;
  bool comment_header = false;
  bool with_filename = false;
  bool raw_names = false;
  WarningHandler warn;  ///< may be empty
  OpenOutput open;

  TableOptions with_output(const std::string& path) const {
    TableOptions other = *this;
    other.output = path;
    return other;
  }
};

/// The text of some rows. Until a row is ended, a tab follows each of its fields.
struct Rows {
  std::string text;
  bool has_guarded_name = false;

  void end_row() { text.back() = '\n'; }
};

/// Any thread may call its const methods.
class Table {
 public:
  /// `columns` are those after `name`. Throws Error if the output cannot be opened. In another
  /// format it writes only that format's header.
  Table(const TableOptions& options, std::span<const std::string_view> columns,
        TrackFormat format = TrackFormat::kTable);

  /// Starts a row with the input's path, if that is wanted, and the record's name.
  void start_row(Rows& rows, std::size_t input, std::string_view name) const;

  template <typename Row, typename Columns>
  void add_fields(Rows& rows, const Row& row, const Columns& columns) const {
    for_each_column(columns, [&](const auto& column) { add(rows, column.field(row), column.precision); });
  }

  template <typename Row, typename Columns>
  void add_row(Rows& rows, std::size_t input, std::string_view name, const Row& row,
               const Columns& columns) const {
    start_row(rows, input, name);
    add_fields(rows, row, columns);
    rows.end_row();
  }

  void write(const Rows& rows);
  /// Writes each of the rows `ends` after the fields of the unended row `start`.
  void write_each(const Rows& start, const Rows& ends);

  Output& file() { return *file_; }

 private:
  template <typename Value>
  void add(Rows& rows, const Value& value, Precision precision) const {
    append_value(rows.text, value, precision);
    rows.text += '\t';
  }
  void add(Rows& rows, Name name, Precision precision = {}) const;
  void warn_of_guard(const Rows& rows);

  std::unique_ptr<Output> file_;
  std::vector<std::string> labels_;  ///< empty without a `file` column
  bool raw_names_;
  WarningHandler warn_;
  bool warned_ = false;
};

}  // namespace dnaperiod
