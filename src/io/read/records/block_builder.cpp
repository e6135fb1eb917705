#include "io/read/records/block_builder.hpp"

#include <algorithm>
#include <utility>

namespace dnaperiod {

void BlockBuilder::open_record(std::string_view name, std::string_view title) {
  resume_record(0);
  current_.opens = true;
  current_.name = name;
  if (keep_text_) current_.title = title.empty() ? name : title;
}

void BlockBuilder::resume_record(std::uint64_t position) {
  end_fragment();
  current_.position = position;
  in_record_ = true;
}

void BlockBuilder::close_record() {
  current_.closes = true;
  end_fragment();
  in_record_ = false;
}

void BlockBuilder::end_fragment() {
  const std::size_t length = size_ - current_.offset;
  if (length == 0 && !current_.opens && !current_.closes) return;
  fragments_.push_back({current_.offset, length, current_.position, std::exchange(current_.opens, false),
                        std::exchange(current_.closes, false), std::exchange(current_.name, {}),
                        std::exchange(current_.title, {})});
  current_.offset = size_;
  current_.position += length;
}

void BlockBuilder::keep_letters(std::string_view lines) {
  while (!lines.empty()) {
    const std::size_t length = line_length(lines);
    letters_ += lines.substr(0, length);
    lines.remove_prefix(std::min(lines.size(), length + 1));
  }
}

std::shared_ptr<SequenceBlock> BlockBuilder::take() {
  end_fragment();
  if (fragments_.empty()) return nullptr;
  auto block = std::make_shared<SequenceBlock>();
  words_.resize(words_for(size_));
  block->sequence = PackedSequence(std::exchange(words_, {}), std::exchange(size_, 0));
  block->letters = std::exchange(letters_, {});
  block->has_reads = has_reads_;
  block->fragments = std::exchange(fragments_, {});
  current_.offset = 0;
  return block;
}

}  // namespace dnaperiod
