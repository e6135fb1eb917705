#include "io/read/gzip_member.hpp"

#include <algorithm>
#include <limits>

namespace dnaperiod {
namespace {

[[noreturn]] void fail_as_truncated() { throw ReadFault("the gzip data is truncated"); }
[[noreturn]] void fail_as_corrupt() { throw ReadFault("the gzip data is corrupt"); }

}  // namespace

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
    if (bytes.size() < wanted) fail_as_truncated();
  }
  fail_as_corrupt();
}

std::size_t GzipMember::inflate(InputFile& file, std::span<char> into) {
  const std::string_view bytes = file.peek(1);
  const std::size_t room = std::min<std::size_t>(into.size(), std::numeric_limits<std::int32_t>::max());
  offer(bytes);
  state_.next_out = reinterpret_cast<std::uint8_t*>(into.data());
  state_.avail_out = static_cast<std::uint32_t>(room);
  if (isal_inflate(&state_) != ISAL_DECOMP_OK) fail_as_corrupt();
  file.skip(bytes.size() - state_.avail_in);

  open_ = state_.block_state != ISAL_BLOCK_FINISH;
  const std::size_t count = room - state_.avail_out;
  if (open_ && count == 0 && bytes.empty()) fail_as_truncated();
  return count;
}

}  // namespace dnaperiod
