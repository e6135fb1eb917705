#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/text/text_scan.hpp"
#include "sequence/sequence_source.hpp"

namespace dnaperiod {

/// Collects records into blocks. A record that is open when a block is taken goes on in the next.
class BlockBuilder {
 public:
  explicit BlockBuilder(bool keep_text = false, bool has_reads = false)
      : keep_text_(keep_text), has_reads_(has_reads) {}

  /// An empty title stands for the name alone.
  void open_record(std::string_view name, std::string_view title = {});

  /// Goes on with an open record at `position`, leaving out what lies between.
  void resume_record(std::uint64_t position);

  void close_record();

  /// Packs the letters at the start of `text`, across line ends.
  PackedRun pack(std::string_view text) {
    const std::size_t words = (size_ + text.size()) / kWordLength + 1;
    if (words_.size() < words) words_.resize(words);
    const PackedRun run = pack_lines(text, words_.data(), size_);
    size_ += run.positions;
    if (keep_text_) keep_letters(text.substr(0, run.bytes));
    return run;
  }

  /// How long the open record is so far.
  std::uint64_t position() const { return current_.position + (size_ - current_.offset); }

  bool in_record() const { return in_record_; }

  /// Whether the block has all the records that it should take.
  bool full() const { return fragments_.size() >= kMostFragments; }

  /// What has been collected since the last call; null if that is nothing.
  std::shared_ptr<SequenceBlock> take();

 private:
  /// Keeps a block of tiny records to 2 MiB, and is more than 1 MiB of the shortest real reads holds.
  static constexpr std::size_t kMostFragments = std::size_t{1} << 15;

  void end_fragment();
  void keep_letters(std::string_view lines);

  bool keep_text_;
  bool has_reads_;
  std::string letters_;
  std::vector<Word> words_;
  std::size_t size_ = 0;
  std::vector<Fragment> fragments_;
  Fragment current_;
  bool in_record_ = false;
};

}  // namespace dnaperiod
