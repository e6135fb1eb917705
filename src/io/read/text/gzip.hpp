// The members that gzip data is made of. BGZF members are small and state their own size, so that they can be
// inflated apart. Faults throw ReadFault.
#pragma once

#include <isa-l/igzip_lib.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "io/read/text/input_file.hpp"

namespace dnaperiod {

inline constexpr std::string_view kGzipMagic = "\x1f\x8b";
inline constexpr std::size_t kBgzfHeaderBytes = 18;

/// The most bytes in a member, and in its text.
inline constexpr std::size_t kBgzfLargest = std::size_t{1} << 16;

/// A number of up to eight bytes. htslib's functions for this make unaligned loads, which UBSan stops at.
constexpr std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) number = number << 8 | static_cast<unsigned char>(bytes[i]);
  return number;
}

/// The size that the BGZF member at the start of `bytes` states; 0 if they start with no such header.
std::size_t bgzf_member_size(std::string_view bytes);

/// The whole member that `bytes` must start with.
std::string_view first_bgzf_member(std::string_view bytes);

/// The size of a whole member's text.
std::size_t bgzf_text_size(std::string_view member);

/// Inflates whole members into `text`, which has the sum of their text sizes.
void inflate_bgzf(std::string_view members, std::span<char> text);

[[noreturn]] void fail_without_end_block();

/// Inflates gzip members of any size, one at a time.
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
