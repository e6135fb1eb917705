// Any part of the text of a plain or BGZF file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/text/input_file.hpp"

namespace dnaperiod {

/// Where a BGZF member starts, in the file and in the text.
struct GziEntry {
  std::uint64_t compressed = 0;
  std::uint64_t uncompressed = 0;
};

/// The members that a .gzi index lists, with the first one added. Throws Error.
std::vector<GziEntry> read_gzi(const std::string& path);

/// Keeps what it read last, so that nearby reads in ascending order are cheap. One thread may use it at a
/// time.
class SeekableText {
 public:
  /// `members` is empty for a plain file. Both must outlive this.
  SeekableText(const InputFile& file, const std::vector<GziEntry>& members)
      : file_(file), members_(members) {}

  /// `length` bytes, or fewer if the text ends; valid until the next call. Throws ReadFault.
  std::string_view read(std::uint64_t offset, std::size_t length);

 private:
  void load_plain(std::uint64_t offset, std::size_t length);
  void load_bgzf(std::uint64_t offset, std::size_t length);
  std::string_view member_at(std::uint64_t file_offset);

  const InputFile& file_;
  const std::vector<GziEntry>& members_;
  std::string text_;
  std::uint64_t text_offset_ = 0;
  std::string member_;
};

}  // namespace dnaperiod
