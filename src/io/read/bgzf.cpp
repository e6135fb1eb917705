#include "io/read/bgzf.hpp"

#include <libdeflate.h>

#include <memory>
#include <new>

#include "io/read/input_file.hpp"

namespace dnaperiod {
namespace {

/// The checksum and the text size.
constexpr std::size_t kTrailerBytes = 8;

[[noreturn]] void fail_as_corrupt() { throw ReadFault("the BGZF data is corrupt"); }

}  // namespace

std::size_t bgzf_member_size(std::string_view bytes) {
  using namespace std::string_view_literals;
  const bool is_bgzf = bytes.size() >= kBgzfHeaderBytes && bytes.starts_with("\x1f\x8b\x08\x04") &&
                       bytes.substr(10).starts_with("\6\0BC\2\0"sv);
  return is_bgzf ? little_endian(bytes.substr(16, 2)) + 1 : 0;
}

std::string_view first_bgzf_member(std::string_view bytes) {
  const std::size_t size = bgzf_member_size(bytes);
  if (size < kBgzfHeaderBytes + kTrailerBytes) fail_as_corrupt();
  if (size > bytes.size()) throw ReadFault("the BGZF data is truncated");
  return bytes.substr(0, size);
}

std::size_t bgzf_text_size(std::string_view member) {
  const std::size_t size = little_endian(member.substr(member.size() - 4));
  if (size > kBgzfLargest) fail_as_corrupt();
  return size;
}

void inflate_bgzf(std::string_view members, std::span<char> text) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  while (!members.empty()) {
    const std::string_view member = first_bgzf_member(members);
    const std::size_t size = bgzf_text_size(member);
    std::size_t used = 0;
    const libdeflate_result result = libdeflate_gzip_decompress_ex(
        inflater.get(), member.data(), member.size(), text.data(), size, &used, nullptr);
    if (result != LIBDEFLATE_SUCCESS || used != member.size()) fail_as_corrupt();
    members.remove_prefix(member.size());
    text = text.subspan(size);
  }
}

void fail_without_end_block() { throw ReadFault("the BGZF data is truncated: its end block is missing"); }

}  // namespace dnaperiod
