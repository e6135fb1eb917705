#include "io/read/text/text_input.hpp"

#include <algorithm>

namespace dnaperiod {
namespace {

std::span<char> room_in(TextChunk& chunk, std::size_t size) {
  if (chunk.buffer.size() < size) chunk.buffer.resize(size);
  return std::span(chunk.buffer).first(size);
}

}  // namespace

TextInput::TextInput(InputFile& file, std::size_t chunk_bytes)
    : file_(file), chunk_bytes_(std::max<std::size_t>(chunk_bytes, 1)) {
  if (file_.peek(kGzipMagic.size()).starts_with(kGzipMagic)) gzip_ = std::make_unique<GzipMember>();
}

bool TextInput::claim(TextChunk& chunk) {
  if (fault_) std::rethrow_exception(fault_);
  const std::size_t wanted = claimed_ == 0 ? std::max(chunk_bytes_, kHeadBytes) : chunk_bytes_;
  chunk.size = chunk.ready = 0;
  chunk.members.clear();
  if (gzip_) {
    try {
      claim_compressed(chunk, wanted);
    } catch (const ReadFault&) {
      fault_ = std::current_exception();
      if (claimed_ + chunk.size < kHeadBytes || chunk.size == 0) throw;
    }
  } else if (file_.size() == 0) {
    chunk.size = chunk.ready = file_.read(room_in(chunk, wanted));
  } else {
    chunk.size = std::min<std::uint64_t>(wanted, file_.size() - claimed_);
  }
  claimed_ += chunk.size;
  chunk.file_end = gzip_ ? file_.offset() : claimed_;
  chunk.unchecked = gzip_ && gzip_->is_open();
  return chunk.size != 0 || !chunk.members.empty();
}

void TextInput::claim_compressed(TextChunk& chunk, std::size_t wanted) {
  // The second bound holds where members have little or no text.
  while (chunk.size < wanted && chunk.members.size() < wanted + kBgzfLargest) {
    if (gzip_->is_open()) {
      if (!chunk.members.empty()) {
        load(chunk);
        chunk.members.clear();
      }
      chunk.size += gzip_->inflate(file_, room_in(chunk, wanted).subspan(chunk.size));
      chunk.ready = chunk.size;
    } else if (!claim_member(chunk)) {
      return check_end();
    }
  }
}

/// Takes a BGZF member whole, or opens another kind. False if no member follows.
bool TextInput::claim_member(TextChunk& chunk) {
  const std::string_view head = file_.peek(kBgzfHeaderBytes);
  if (head.empty() || !kGzipMagic.starts_with(head.substr(0, kGzipMagic.size()))) return false;
  if (const std::size_t size = bgzf_member_size(head); size != 0) {
    const std::string_view member = first_bgzf_member(file_.peek(size));
    const std::size_t text_size = bgzf_text_size(member);
    chunk.members += member;
    chunk.size += text_size;
    needs_end_block_ = text_size != 0;
    file_.skip(size);
  } else {
    if (needs_end_block_) fail_without_end_block();
    gzip_->open(file_);
  }
  return true;
}

/// Zeros may pad the last member, as gzip allows.
void TextInput::check_end() {
  for (std::string_view rest = file_.peek(1); !rest.empty(); rest = file_.peek(1)) {
    if (rest.find_first_not_of('\0') != std::string_view::npos) {
      throw ReadFault("the gzip data is corrupt: something else follows its end");
    }
    file_.skip(rest.size());
  }
  if (needs_end_block_) fail_without_end_block();
}

void TextInput::load(TextChunk& chunk) const {
  if (!chunk.members.empty()) {
    inflate_bgzf(chunk.members, room_in(chunk, std::max<std::size_t>(chunk.size, 1)).subspan(chunk.ready));
  } else if (chunk.ready != chunk.size) {
    file_.read_at(chunk.file_end - chunk.size, room_in(chunk, chunk.size));
  }
}

bool TextInput::read(TextChunk& chunk) {
  if (!claim(chunk)) return false;
  load(chunk);
  return true;
}

}  // namespace dnaperiod
