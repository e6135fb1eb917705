// BGZF members: small gzip members that state their own size, so that they can be inflated apart.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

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

/// The whole member at the start of `bytes`. Throws ReadFault if there is none.
std::string_view first_bgzf_member(std::string_view bytes);

/// The size of a whole member's text. Throws ReadFault if it is too large.
std::size_t bgzf_text_size(std::string_view member);

/// Inflates whole members into `text`, which has the sum of their text sizes. Throws ReadFault.
void inflate_bgzf(std::string_view members, std::span<char> text);

[[noreturn]] void fail_without_end_block();

}  // namespace dnaperiod
