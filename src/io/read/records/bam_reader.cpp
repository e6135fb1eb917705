// BAM, through htslib.
#include <fmt/format.h>
#include <htslib/bgzf.h>
#include <htslib/hts_log.h>
#include <htslib/sam.h>

#include <algorithm>
#include <atomic>
#include <new>

#include "io/read/records/block_builder.hpp"
#include "io/read/records/reader.hpp"
#include "io/words.hpp"

namespace dnaperiod {
namespace {

/// This many inflate as fast as one thread unpacks the records.
constexpr unsigned kMostThreads = 8;

/// htslib ignores the number, but documents this range: 64 to 256.
constexpr int kMembersToAJob = 256;

class BamReader final : public Reader {
 public:
  BamReader(const InputFile& file, HtsStream stream, std::uint64_t expected_positions,
            const ReaderOptions& options)
      : label_(file.label()),
        file_size_(file.size()),
        expected_positions_(expected_positions),
        block_positions_(std::max<std::size_t>(options.block_bytes, 1)),
        options_(options),
        builder_(options.keep_text, true) {
    hts_set_log_level(HTS_LOG_OFF);
    // Unlike hts_hopen(), this follows no link in the content.
    bgzf_.reset(bgzf_hopen(stream.get(), "r"));
    if (!bgzf_) fail("the BAM header is truncated or corrupt");
    static_cast<void>(stream.release());  // bgzf_close() closes it
    if (!record_) throw std::bad_alloc();
    const std::unique_ptr<sam_hdr_t, decltype(&sam_hdr_destroy)> header(bam_hdr_read(bgzf_.get()),
                                                                        sam_hdr_destroy);
    if (!header) fail("the BAM header is truncated or corrupt");

    // A stream gets no threads, because htslib cannot stop one that waits for input.
    if (options.threads > 1 && file_size_ > 2 * options.block_bytes &&
        bgzf_compression(bgzf_.get()) == bgzf) {
      bgzf_mt(bgzf_.get(), static_cast<int>(std::min(options.threads, kMostThreads)), kMembersToAJob);
    }
  }

  std::uint64_t expected_positions() const override { return expected_positions_; }

  double progress() const override {
    return file_size_ == 0 ? -1 : static_cast<double>(file_used_) / static_cast<double>(file_size_);
  }

 private:
  std::shared_ptr<const SequenceBlock> read_block() override {
    std::size_t room = block_positions_;
    while (room != 0 && !builder_.full()) {
      if (!builder_.in_record()) {
        if (!open_next_record()) break;
        room -= std::min<std::size_t>(room, record_->core.l_qname);
      }
      const std::size_t length = record_->core.l_qseq;
      const std::size_t count = std::min(room, length - builder_.position());
      builder_.pack(letters(builder_.position(), count));
      room -= count;
      if (builder_.position() == length) builder_.close_record();
    }
    file_used_ = bgzf_ ? bgzf_tell(bgzf_.get()) >> 16 : file_size_;
    return builder_.take();
  }

  [[noreturn]] void fail(std::string_view cause) const {
    if (records_ == 0) throw Error(fmt::format("{}: {}", label_, cause));
    throw Error(fmt::format("{}: after record {}: {}", label_, records_, cause));
  }

  bool open_next_record() {
    while (bgzf_) {
      const int result = bam_read1(bgzf_.get(), record_.get());
      if (result < -1) fail("the BAM data is truncated or corrupt");
      if (result == -1) {
        finish();
        break;
      }
      ++records_;
      if ((record_->core.flag & (BAM_FSECONDARY | BAM_FSUPPLEMENTARY)) != 0) continue;
      std::string_view name = bam_get_qname(record_);
      name = first_word(name.substr(0, line_length(name)));
      builder_.open_record(name.empty() ? std::to_string(records_) : name);
      any_primary_ = true;
      return true;
    }
    return false;
  }

  void finish() {
    if (bgzf_->errcode != 0) fail("the BAM data is truncated or corrupt");
    if (bgzf_->no_eof_block != 0) fail("the BAM data is truncated: its end block is missing");
    if (bgzf_close(bgzf_.release()) != 0) fail("the BAM data is truncated or corrupt");
    if (!any_primary_) options_.report_no_records(label_);
  }

  /// Part of the read. An aligner stores the reverse complement of one that maps to the minus strand.
  std::string_view letters(std::size_t from, std::size_t count) {
    constexpr std::string_view kForward = "NACMGRSVTWYHKDBN";
    constexpr std::string_view kComplement = "NTGKCYSBAWRDMHVN";
    const std::uint8_t* codes = bam_get_seq(record_);
    const std::size_t last = record_->core.l_qseq - std::size_t{1};
    letters_.resize(count);
    char* const out = letters_.data();
    if (bam_is_rev(record_)) {
      for (std::size_t i = 0; i < count; ++i) out[i] = kComplement[bam_seqi(codes, last - from - i)];
    } else {
      for (std::size_t i = 0; i < count; ++i) out[i] = kForward[bam_seqi(codes, from + i)];
    }
    return letters_;
  }

  std::string label_;
  std::uint64_t file_size_;
  std::uint64_t expected_positions_;
  std::size_t block_positions_;
  ReaderOptions options_;
  std::unique_ptr<BGZF, decltype(&bgzf_close)> bgzf_{nullptr, bgzf_close};  ///< null after the last record
  std::unique_ptr<bam1_t, decltype(&bam_destroy1)> record_{bam_init1(), bam_destroy1};
  BlockBuilder builder_;
  std::string letters_;
  std::uint64_t records_ = 0;
  bool any_primary_ = false;
  std::atomic<std::uint64_t> file_used_ = 0;
};

}  // namespace

std::unique_ptr<SequenceSource> open_bam(const InputFile& file, HtsStream stream,
                                         std::uint64_t expected_positions, const ReaderOptions& options) {
  return std::make_unique<BamReader>(file, std::move(stream), expected_positions, options);
}

}  // namespace dnaperiod
