// Tab-separated tables. Workers format rows side by side, and one thread writes them in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/write/output_file.hpp"
#include "sequence/error.hpp"

namespace dnaperiod {

struct TableOptions {
  std::string output;  ///< "" or "-" for standard output
  bool no_header = false;
  bool with_filename = false;
  bool raw_names = false;
};

/// The text of some rows. Each value is added as the next field of the row in hand.
class Rows {
 public:
  Rows& text(std::string_view value);
  Rows& number(std::uint64_t value);

  /// With that many decimals, as %.Nf prints it; NA for NaN.
  Rows& fixed(double value, int decimals);

  /// With that many significant digits, as %.Ng prints it; NA for NaN.
  Rows& general(double value, int digits);

  /// `part` / `whole` to four decimals; NA where `whole` is 0.
  Rows& fraction(std::uint64_t part, std::uint64_t whole);

  /// The numbers before the first zero, with commas; NA if there are none.
  Rows& list(std::span<const std::uint32_t> numbers);

  Rows& missing() { return text("NA"); }
  void end_row() { text_.back() = '\n'; }

  std::string_view view() const { return text_; }

 private:
  friend class Table;

  std::string text_;
  bool has_guarded_name_ = false;
};

class Table {
 public:
  /// `inputs` are the paths for the `file` column. Throws Error if the output cannot be opened.
  Table(const TableOptions& options, std::span<const std::string_view> columns,
        std::span<const std::string> inputs, WarningHandler warn);

  /// Starts a row with the input's path, if that is wanted, and the record's name. Any thread may call it.
  Rows& start_row(Rows& rows, std::size_t input, std::string_view name) const;

  /// Adds a field that holds a user's text. Any thread may call it.
  Rows& add_name(Rows& rows, std::string_view name) const;

  void write(const Rows& rows);

  /// Writes each of the `lines`, which are whole rows of Rows::view(), after the fields of the unended row
  /// `start`.
  void write_each(const Rows& start, std::string_view lines);

  OutputFile& file() { return file_; }

 private:
  void warn_of_guard(const Rows& rows);

  OutputFile file_;
  std::vector<std::string> labels_;  ///< empty without a `file` column
  bool raw_names_;
  WarningHandler warn_;
  bool warned_ = false;
};

}  // namespace dnaperiod
