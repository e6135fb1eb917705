#include "io/read/text/seekable_text.hpp"

#include <algorithm>
#include <array>

#include "io/read/text/gzip.hpp"

namespace dnaperiod {
namespace {

/// A page: reading less costs the same.
constexpr std::size_t kLeastRead = 4096;

[[noreturn]] void fail_as_stale_gzi() {
  throw ReadFault("its .gzi index does not fit it; remake the index with 'samtools faidx', or remove it");
}

}  // namespace

std::vector<GziEntry> read_gzi(const std::string& path) {
  InputFile file(path);
  const auto read_number = [&] {
    std::array<char, sizeof(std::uint64_t)> bytes{};
    if (file.read(bytes) != bytes.size()) fail_as_stale_gzi();
    return little_endian({bytes.data(), bytes.size()});
  };
  std::vector<GziEntry> members(1);
  for (std::uint64_t left = read_number(); left > 0; --left) {
    const GziEntry start{read_number(), read_number()};
    const GziEntry& last = members.back();
    if (start.compressed < last.compressed || start.uncompressed < last.uncompressed ||
        start.uncompressed - last.uncompressed > kBgzfLargest) {
      fail_as_stale_gzi();
    }
    members.push_back(start);
  }
  return members;
}

std::string_view SeekableText::read(std::uint64_t offset, std::size_t length) {
  if (offset < text_offset_ || offset + length > text_offset_ + text_.size()) {
    members_.empty() ? load_plain(offset, length) : load_bgzf(offset, length);
  }
  return std::string_view(text_).substr(std::min<std::uint64_t>(offset - text_offset_, text_.size()), length);
}

void SeekableText::load_plain(std::uint64_t offset, std::size_t length) {
  text_offset_ = std::min(offset, file_.size());
  text_.resize(std::min<std::uint64_t>(std::max(length, kLeastRead), file_.size() - text_offset_));
  file_.read_at(text_offset_, text_);
}

void SeekableText::load_bgzf(std::uint64_t offset, std::size_t length) {
  auto listed = std::partition_point(members_.begin(), members_.end(),
                                     [&](const GziEntry& start) { return start.uncompressed <= offset; });
  GziEntry next = *(listed - 1);
  text_offset_ = next.uncompressed;
  text_.clear();
  // It reads on to the member after the text, which shows whether the index is right about this one.
  for (bool has_end_block = false;;) {
    for (; listed != members_.end() && listed->compressed <= next.compressed; ++listed) {
      if (listed->compressed != next.compressed || listed->uncompressed != next.uncompressed)
        fail_as_stale_gzi();
    }
    if (next.uncompressed >= offset + length) return;
    if (next.compressed >= file_.size()) {
      if (listed != members_.end() || next.compressed > file_.size()) fail_as_stale_gzi();
      if (!has_end_block) fail_without_end_block();
      return;
    }
    const std::string_view member = member_at(next.compressed);
    const std::size_t size = bgzf_text_size(member);
    if (next.uncompressed + size <= offset) {  // it lies before the text, as where an index stops short
      text_offset_ = next.uncompressed + size;
    } else {
      text_.resize(text_.size() + size);
      inflate_bgzf(member, std::span(text_).last(size));
    }
    next = {next.compressed + member.size(), next.uncompressed + size};
    has_end_block = size == 0;
  }
}

std::string_view SeekableText::member_at(std::uint64_t file_offset) {
  const auto read_bytes = [&](std::size_t count) {
    member_.resize(std::min<std::uint64_t>(count, file_.size() - file_offset));
    file_.read_at(file_offset, member_);
  };
  read_bytes(kBgzfHeaderBytes);
  const std::size_t size = bgzf_member_size(member_);
  if (size == 0) fail_as_stale_gzi();
  read_bytes(size);
  return first_bgzf_member(member_);
}

}  // namespace dnaperiod
