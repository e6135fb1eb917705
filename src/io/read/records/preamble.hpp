#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/read/records/fastx_parser.hpp"

namespace dnaperiod {

/// Reads what stands above the first record: blank lines, comments and a short caption. Throws ParseFault.
class Preamble {
 public:
  /// Removes the preamble from `text`. Once that starts with the first title, it returns the format.
  std::optional<FastxFormat> feed(std::string_view& text);

  /// The text has ended with no record.
  void finish();

  std::uint64_t line() const { return line_; }

  /// The first line that was passed over although it is no comment; empty if there was none.
  const std::string& caption() const { return caption_; }

 private:
  void end_line();
  [[noreturn]] void fail_without_title();

  std::string text_;  ///< of this line, from its first visible byte
  std::uint64_t line_ = 1;
  std::string caption_;
  std::uint64_t caption_line_ = 0;
  int caption_lines_ = 0;
  bool after_return_ = false;
};

}  // namespace dnaperiod
