// Tables, as tab-separated text or as values. Workers format rows side by side, and one thread writes them in
// order.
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
#include "io/write/value_text.hpp"
#include "io/write/values.hpp"
#include "sequence/error.hpp"

namespace dnaperiod {

enum class TrackFormat { kTable, kBed, kGff3 };

struct TableOptions {
  std::string output;               ///< "" or "-" for standard output
  std::vector<std::string> inputs;  ///< the paths, for the `file` column and for messages
  std::string_view key_column = "name";
  bool no_header = false;
  bool comment_header = false;
  bool with_filename = false;
  bool raw_names = false;
  WarningHandler warn;  ///< may be empty
  OpenOutput open;
  /// If it is set, a table goes to the empty Values that this gives for its path, and no file is opened.
  std::function<Values&(const std::string& path)> keep;

  TableOptions with_output(const std::string& path) const {
    TableOptions other = *this;
    other.output = path;
    return other;
  }
};

/// The text of some rows, in which a tab follows each field until its row is ended. For a table of values
/// they are cells and their texts.
struct Rows {
  std::string text;
  std::vector<Cell> cells;
  bool has_guarded_name = false;

  void end_row() {
    if (cells.empty()) text.back() = '\n';
  }
  std::size_t bytes() const { return text.size() + cells.size() * sizeof(Cell); }
};

/// Any thread may call its const methods.
class Table {
 public:
  /// `columns` are those after `name`. Throws Error if the output cannot be opened. In another
  /// format it writes only that format's header.
  Table(const TableOptions& options, std::span<const Heading> columns,
        TrackFormat format = TrackFormat::kTable);

  /// Starts a row with the input's path, if that is wanted, and the record's name.
  void start_row(Rows& rows, std::size_t input, std::optional<std::string_view> name) const;

  template <typename Row, typename Columns>
  void add_fields(Rows& rows, const Row& row, const Columns& columns) const {
    for_each_column(columns, [&](const auto& column) { add(rows, column.field(row), column.precision); });
  }

  template <typename Row, typename Columns>
  void add_row(Rows& rows, std::size_t input, std::optional<std::string_view> name, const Row& row,
               const Columns& columns) const {
    start_row(rows, input, name);
    add_fields(rows, row, columns);
    rows.end_row();
  }

  void write(const Rows& rows);
  /// Writes each of the rows `ends` after the fields of the unended row `start`.
  void write_each(const Rows& start, const Rows& ends);

  /// Not for a table of values.
  Output& file() { return *file_; }

 private:
  template <typename Value>
  void add(Rows& rows, const Value& value, Precision precision) const {
    if (values_ != nullptr) return rows.cells.push_back(cell_of(rows.text, value, precision));
    append_value(rows.text, value, precision);
    rows.text += '\t';
  }
  template <typename Value>
  void add(Rows& rows, const std::optional<Value>& value, Precision precision) const {
    value ? add(rows, *value, precision) : add(rows, kMissing, precision);
  }
  void add(Rows& rows, Name name, Precision precision = {}) const;
  void warn_of_guard(const Rows& rows);

  Values* values_ = nullptr;
  std::unique_ptr<Output> file_;     ///< null with values
  std::vector<std::string> labels_;  ///< empty without a `file` column
  bool raw_names_;
  WarningHandler warn_;
  bool warned_ = false;
};

}  // namespace dnaperiod
