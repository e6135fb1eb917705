// Regions of a FASTA file, sought by its index.
//
// htslib's faidx cannot do this job. It keeps a line's width in 32 bits, and it neither checks an index
// against its file nor shows the offsets that a check needs, so nearly all of this code would have to stay
// beside it. In 1.16 it also reads byte by byte, which makes long regions of a plain file over ten times as
// slow.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "io/messages.hpp"
#include "io/read/records/block_builder.hpp"
#include "io/read/records/fasta_index.hpp"
#include "io/read/records/fastx_parser.hpp"
#include "io/read/records/read_ahead.hpp"
#include "io/read/records/reader.hpp"
#include "io/read/text/gzip.hpp"
#include "io/read/text/seekable_text.hpp"
#include "io/words.hpp"

namespace dnaperiod {
namespace {

/// Positions of one record to deliver.
struct Slice {
  const FaiEntry* record;
  Interval interval;
  bool opens = false;
  bool closes = false;
};

/// Adds the union of `wanted`, between empty slices that open and close the record.
void add_slices(const FaiEntry& record, std::vector<Interval> wanted, std::vector<Slice>& into) {
  std::ranges::sort(wanted, {}, &Interval::start);
  wanted.push_back({record.length, record.length});
  into.push_back({&record, {0, 0}, true});
  for (const Interval& interval : wanted) {
    const Interval clipped{std::min(interval.start, record.length), std::min(interval.end, record.length)};
    Interval& last = into.back().interval;
    if (clipped.start <= last.end) {
      last.end = std::max(last.end, clipped.end);
    } else {
      into.push_back({&record, clipped});
    }
  }
  into.back().closes = true;
}

/// Packs a slice, and checks that it has as many letters and lines as the index says.
void pack_slice(const Slice& slice, SeekableText& file, BlockBuilder& builder) {
  const FaiEntry& record = *slice.record;
  const auto [start, end] = slice.interval;
  const std::uint64_t offset = record.offset_of(start);
  std::string_view text = file.read(offset, record.offset_of(end - 1) + 1 - offset);
  std::uint64_t lines = 0;
  while (!text.empty()) {
    const PackedRun run = builder.pack(text);
    lines += run.lines;
    text.remove_prefix(run.bytes);
    if (text.empty()) break;
    if (text[0] == '>') fail_as_stale_fai(record);
    if (!is_blank(text[0]) && !is_digit(text[0])) {
      throw ReadFault(fmt::format("record {}, position {}: {}", excerpt(record.name), builder.position() + 1,
                                  describe_bad_letter(text[0])));
    }
    text.remove_prefix(1);
  }
  if (builder.position() != end || lines != (end - 1) / record.line_bases - start / record.line_bases) {
    fail_as_stale_fai(record);
  }
}

class IndexedReader final : public Reader {
 public:
  IndexedReader(InputFile file, std::vector<GziEntry> members, std::vector<FaiEntry> records,
                const ReaderOptions& options)
      : file_(std::move(file)),
        members_(std::move(members)),
        records_(std::move(records)),
        block_positions_(std::max<std::size_t>(options.block_bytes, 1)),
        jobs_(options.threads,
              {.claim = [this](Job& job) { return claim(job); }, .work = [this](Job& job) { work(job); }}) {
    for (const FaiEntry& record : records_) add_slices(record, options.wanted->at(record.name), slices_);
    for (const Slice& slice : slices_) positions_ += slice.interval.end - slice.interval.start;
    if (positions_ > 2 * block_positions_) jobs_.start_threads();
  }

  std::uint64_t expected_positions() const override { return positions_; }

  double progress() const override {
    return positions_ == 0 ? 1 : static_cast<double>(delivered_) / static_cast<double>(positions_);
  }

 private:
  struct Job {
    std::vector<Slice> slices;
    std::optional<SeekableText> text;
    std::shared_ptr<const SequenceBlock> block;
  };

  std::shared_ptr<const SequenceBlock> read_block() override {
    try {
      while (Job* job = jobs_.next()) {
        if (!job->block) continue;
        delivered_ += job->block->sequence.size();
        return std::move(job->block);
      }
      return nullptr;
    } catch (const ReadFault& fault) {
      throw Error(fmt::format("{}: {}", file_.label(), fault.what()));
    }
  }

  /// Takes the next block's worth off the slices.
  bool claim(Job& job) {
    constexpr std::size_t kMostSlices = 4096;  // bounds a block of empty ones
    job.slices.clear();
    std::uint64_t room = block_positions_;
    while (room != 0 && claimed_ < slices_.size() && job.slices.size() < kMostSlices) {
      Slice& rest = slices_[claimed_];
      const std::uint64_t end = std::min(rest.interval.end, rest.interval.start + room);
      const bool whole = end == rest.interval.end;
      job.slices.push_back({rest.record, {rest.interval.start, end}, rest.opens, rest.closes && whole});
      room -= end - rest.interval.start;
      rest.interval.start = end;
      rest.opens = false;
      if (whole) ++claimed_;
    }
    return !job.slices.empty();
  }

  void work(Job& job) const {
    if (!job.text) job.text.emplace(file_, members_);
    BlockBuilder builder;
    for (const Slice& slice : job.slices) {
      if (slice.opens) {
        builder.open_record(slice.record->name);
      } else {
        builder.resume_record(slice.interval.start);
      }
      if (slice.interval.start != slice.interval.end) pack_slice(slice, *job.text, builder);
      if (slice.closes) builder.close_record();
    }
    job.block = builder.take();
  }

  InputFile file_;
  std::vector<GziEntry> members_;
  std::vector<FaiEntry> records_;
  std::vector<Slice> slices_;
  std::size_t claimed_ = 0;
  std::uint64_t block_positions_;
  std::uint64_t positions_ = 0;
  std::atomic<std::uint64_t> delivered_ = 0;
  ReadAhead<Job> jobs_;  ///< last, so that its threads end first
};

bool is_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), R_OK) == 0;
}

}  // namespace

std::unique_ptr<SequenceSource> open_indexed(const std::string& path, const ReaderOptions& options) {
  if (options.wanted == nullptr || path == "-" || !is_file(path) || !is_file(path + ".fai")) return nullptr;
  InputFile file(path);
  std::vector<GziEntry> members;
  if (const std::string_view head = file.peek(kBgzfHeaderBytes); head.starts_with(kGzipMagic)) {
    if (bgzf_member_size(head) == 0 || !is_file(path + ".gzi")) return nullptr;
    members = read_gzi(path + ".gzi");
  }
  SeekableText text(file, members);
  std::optional<std::vector<FaiEntry>> records = read_fai(path + ".fai", text, *options.wanted);
  if (!records) return nullptr;
  return std::make_unique<IndexedReader>(std::move(file), std::move(members), std::move(*records), options);
}

}  // namespace dnaperiod
