// The reads of BAM and CRAM, from start to end.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "io/messages.hpp"
#include "io/read/alignments/alignment_file.hpp"
#include "io/read/records/block_builder.hpp"
#include "io/read/records/reader.hpp"
#include "io/words.hpp"

namespace dnaperiod {
namespace {

/// This many inflate as fast as one thread unpacks the records.
constexpr unsigned kMostThreads = 8;

class BamReader final : public Reader {
 public:
  BamReader(const InputFile& file, HtsStream stream, std::uint64_t expected_positions,
            const ReaderOptions& options)
      : label_(file.label()),
        file_size_(file.size()),
        expected_positions_(expected_positions),
        block_positions_(std::max<std::size_t>(options.block_bytes, 1)),
        options_(options),
        file_(std::move(stream), options.reference.get()),
        builder_(options.keep_text, true) {
    if (options.threads > 1 && file_size_ > 2 * options.block_bytes)
      file_.use_threads(std::min(options.threads, kMostThreads));
  }

  bool is_aligned() const override { return sam_hdr_nref(file_.header()) > 0; }
  std::uint64_t expected_positions() const override { return expected_positions_; }

  double progress() const override {
    return file_size_ == 0 ? -1 : static_cast<double>(file_used_) / static_cast<double>(file_size_);
  }

 private:
  std::shared_ptr<const SequenceBlock> read_block() override {
    try {
      fill_block();
    } catch (const ReadFault& fault) {
      if (records_ == 0) throw Error(fmt::format("{}: {}", label_, fault.what()));
      throw Error(fmt::format("{}: after record {}: {}", label_, records_, fault.what()));
    }
    file_used_ = has_ended_ ? file_size_ : file_.offset();
    return builder_.take();
  }

  void fill_block() {
    std::size_t room = block_positions_;
    while (room != 0 && !builder_.full()) {
      if (!builder_.in_record()) {
        if (!open_next_record()) break;
        room -= std::min<std::size_t>(room, record_->core.l_qname);
      }
      const std::size_t length = record_->core.l_qseq;
      const std::size_t count = std::min(room, length - builder_.position());
      letters_.clear();
      // An aligner stores the reverse complement of a read that maps to the minus strand.
      append_bases(*record_, builder_.position(), count, bam_is_rev(record_), letters_);
      builder_.pack(letters_);
      room -= count;
      if (builder_.position() == length) builder_.close_record();
    }
  }

  bool open_next_record() {
    while (!has_ended_) {
      has_ended_ = !file_.read(*record_);
      if (has_ended_) {
        finish();
        break;
      }
      ++records_;
      if ((record_->core.flag & (BAM_FSECONDARY | BAM_FSUPPLEMENTARY)) != 0) continue;
      std::string_view name = bam_get_qname(record_);
      name = first_word(name.substr(0, line_length(name)));
      builder_.open_record(name.empty() ? std::to_string(records_) : name);
      any_primary_ = true;
      without_sequence_ += std::uint64_t{record_->core.l_qseq == 0};
      return true;
    }
    return false;
  }

  void finish() const {
    if (!any_primary_) options_.report_no_records(label_);
    if (without_sequence_ != 0 && options_.warn)
      options_.warn(fmt::format("{}: no sequence ('*') is stored for {}; those read as empty", label_,
                                counted(without_sequence_, "read")));
  }

  std::string label_;
  std::uint64_t file_size_;
  std::uint64_t expected_positions_;
  std::size_t block_positions_;
  ReaderOptions options_;
  AlignmentFile file_;
  AlignmentRecord record_ = new_alignment_record();
  BlockBuilder builder_;
  std::string letters_;
  std::uint64_t records_ = 0;
  std::uint64_t without_sequence_ = 0;
  bool has_ended_ = false;
  bool any_primary_ = false;
  std::atomic<std::uint64_t> file_used_ = 0;
};

}  // namespace

std::unique_ptr<SequenceSource> open_bam(const InputFile& file, HtsStream stream,
                                         std::uint64_t expected_positions, const ReaderOptions& options) {
  return std::make_unique<BamReader>(file, std::move(stream), expected_positions, options);
}

}  // namespace dnaperiod
