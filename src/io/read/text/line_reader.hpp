#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/read/text/input_file.hpp"
#include "io/read/text/text_input.hpp"

namespace dnaperiod {

/// The lines of a plain, gzip or BGZF file, with LF, CRLF or CR line ends. Faults throw Error.
class LineReader {
 public:
  /// "-" is standard input.
  explicit LineReader(const std::string& path);

  /// The next line, without its end or a byte order mark. It is valid until the next call.
  std::optional<std::string_view> next();

  /// Of the line that next() gave last, from 1.
  std::uint64_t number() const { return number_; }

  /// The message that names the file, the line unless it is 0, and `cause`.
  std::string locate(std::uint64_t line, std::string_view cause) const;

  [[noreturn]] void fail(std::string_view cause) const { throw Error(locate(number_, cause)); }

 private:
  bool refill();

  InputFile file_;
  std::optional<TextInput> input_;
  TextChunk chunk_;
  std::string_view rest_;
  std::string line_;
  std::uint64_t number_ = 0;
  bool after_return_ = false;
};

}  // namespace dnaperiod
