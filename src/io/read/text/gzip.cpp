#include "io/read/text/gzip.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <new>

namespace dnaperiod {
namespace {

/// The checksum and the text size.
constexpr std::size_t kTrailerBytes = 8;

constexpr const char* kBgzfCorrupt = "the BGZF data is corrupt";
constexpr const char* kGzipCorrupt = "the gzip data is corrupt";
constexpr const char* kGzipTruncated = "the gzip data is truncated";

}  // namespace

std::size_t bgzf_member_size(std::string_view bytes) {
  using namespace std::string_view_literals;
  const bool is_bgzf = bytes.size() >= kBgzfHeaderBytes && bytes.starts_with("\x1f\x8b\x08\x04") &&
                       bytes.substr(10).starts_with("\6\0BC\2\0"sv);
  return is_bgzf ? little_endian(bytes.substr(16, 2)) + 1 : 0;
}

std::string_view first_bgzf_member(std::string_view bytes) {
  const std::size_t size = bgzf_member_size(bytes);
  if (size < kBgzfHeaderBytes + kTrailerBytes) throw ReadFault(kBgzfCorrupt);
  if (size > bytes.size()) throw ReadFault("the BGZF data is truncated");
  return bytes.substr(0, size);
}

std::size_t bgzf_text_size(std::string_view member) {
  const std::size_t size = little_endian(member.substr(member.size() - 4));
  if (size > kBgzfLargest) throw ReadFault(kBgzfCorrupt);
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
    if (result != LIBDEFLATE_SUCCESS || used != member.size()) throw ReadFault(kBgzfCorrupt);
    members.remove_prefix(member.size());
    text = text.subspan(size);
  }
}

void fail_without_end_block() { throw ReadFault("the BGZF data is truncated: its end block is missing"); }

void GzipMember::offer(std::string_view bytes) {
  // ISA-L only reads through this pointer.
  state_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes.data()));
  state_.avail_in = static_cast<std::uint32_t>(bytes.size());
}

void GzipMember::open(InputFile& file) {
  // ISA-L 2.30 loses track of a header that arrives in pieces, so each try shows it the header from its
  // start.
  constexpr std::size_t kUsualHeader = 512;
  constexpr std::size_t kLongestHeader = std::size_t{1} << 17;  // an extra field has up to 64 KiB
  for (const std::size_t wanted : {kUsualHeader, kLongestHeader}) {
    const std::string_view bytes = file.peek(wanted);
    isal_inflate_init(&state_);
    state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
    offer(bytes);
    isal_gzip_header header{};
    const int result = isal_read_gzip_header(&state_, &header);
    if (result == ISAL_DECOMP_OK) {
      file.skip(bytes.size() - state_.avail_in);
      open_ = true;
      return;
    }
    if (result != ISAL_END_INPUT) break;
    if (bytes.size() < wanted) throw ReadFault(kGzipTruncated);
  }
  throw ReadFault(kGzipCorrupt);
}

std::size_t GzipMember::inflate(InputFile& file, std::span<char> into) {
  const std::string_view bytes = file.peek(1);
  const std::size_t room = std::min<std::size_t>(into.size(), std::numeric_limits<std::int32_t>::max());
  offer(bytes);
  state_.next_out = reinterpret_cast<std::uint8_t*>(into.data());
  state_.avail_out = static_cast<std::uint32_t>(room);
  if (isal_inflate(&state_) != ISAL_DECOMP_OK) throw ReadFault(kGzipCorrupt);
  file.skip(bytes.size() - state_.avail_in);

  open_ = state_.block_state != ISAL_BLOCK_FINISH;
  const std::size_t count = room - state_.avail_out;
  if (open_ && count == 0 && bytes.empty()) throw ReadFault(kGzipTruncated);
  return count;
}

}  // namespace dnaperiod
