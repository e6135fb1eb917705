#pragma once

#include <isa-l/igzip_lib.h>

#include <cstddef>
#include <span>

#include "io/read/input_file.hpp"

namespace dnaperiod {

/// Inflates gzip members of any size, one at a time. Faults throw ReadFault.
class GzipMember {
 public:
  /// Reads the header of the member that comes next in `file`.
  void open(InputFile& file);

  /// Whether there is more to inflate or to check.
  bool is_open() const { return open_; }

  /// Inflates some more of the member and returns the number of bytes, which may be 0.
  std::size_t inflate(InputFile& file, std::span<char> into);

 private:
  void offer(std::string_view bytes);

  inflate_state state_{};
  bool open_ = false;
};

}  // namespace dnaperiod
