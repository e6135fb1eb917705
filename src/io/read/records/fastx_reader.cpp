// FASTA and FASTQ, read from start to end. Threads parse chunks ahead, as fastx_parser.hpp describes.
#include <fmt/format.h>

#include <atomic>
#include <optional>
#include <utility>

#include "io/messages.hpp"
#include "io/read/records/fastx_parser.hpp"
#include "io/read/records/preamble.hpp"
#include "io/read/records/read_ahead.hpp"
#include "io/read/records/reader.hpp"
#include "io/read/text/text_input.hpp"
#include "io/read/text/unsupported_formats.hpp"

namespace dnaperiod {
namespace {

/// An input of this many chunks is read before threads would have started.
constexpr std::size_t kChunksWithoutThreads = 2;

struct Job {
  TextChunk chunk;
  std::optional<Guess> guess;
};

class FastxReader final : public Reader {
 public:
  FastxReader(InputFile file, std::uint64_t expected_positions, const ReaderOptions& options)
      : file_(std::move(file)),
        input_(file_, options.block_bytes),
        expected_positions_(expected_positions),
        options_(options),
        jobs_(options.threads, {.claim = [this](Job& job) { return input_.claim(job.chunk); },
                                .work = [this](Job& job) { work(job); },
                                .interrupt = [this] { file_.interrupt(); }}) {}

  std::uint64_t expected_positions() const override { return expected_positions_; }

  double progress() const override {
    return file_.size() == 0 ? -1 : static_cast<double>(file_used_) / static_cast<double>(file_.size());
  }

 private:
  void work(Job& job) const {
    input_.load(job.chunk);
    job.guess = guessed_format_ ? FastxParser::guess(*guessed_format_, job.chunk.text(), options_.keep_text)
                                : std::nullopt;
  }

  std::shared_ptr<const SequenceBlock> read_block() override {
    try {
      while (!at_end_) {
        if (auto block = advance()) return block;
      }
      return nullptr;
    } catch (const ReadFault& fault) {
      if (!parser_) throw Error(fmt::format("{}: {}", file_.label(), fault.what()));
      throw Error(fmt::format("{}: after {}: {}", file_.label(), parser_->place(), fault.what()));
    } catch (const ParseFault& fault) {
      // Damaged gzip data inflates to nonsense long before its checksum is reached.
      const bool suspect = job_ != nullptr && job_->chunk.unchecked;
      throw Error(fmt::format("{}: {}: {}{}", file_.label(),
                              parser_ ? parser_->place() : fmt::format("line {}", preamble_.line()),
                              fault.what(), suspect ? " (or the gzip data is corrupt: try 'gzip -t')" : ""));
    }
  }

  /// Takes one step through the input, which may yield a block.
  std::shared_ptr<const SequenceBlock> advance() {
    if (job_ == nullptr || offset_ == job_->chunk.size) return next_chunk();
    if (!parser_) {
      read_preamble();
      return nullptr;
    }
    std::optional<Guess>& guess = job_->guess;
    if (guess && offset_ == guess->begin) {
      std::shared_ptr<const SequenceBlock> block;
      if (parser_->adopt(*guess)) {
        offset_ = guess->end;
        block = std::move(guess->block);
      }
      guess.reset();
      return block;
    }
    const std::size_t end = guess ? guess->begin : job_->chunk.size;
    offset_ += parser_->feed(job_->chunk.text().substr(offset_, end - offset_));
    return parser_->take_block();
  }

  std::shared_ptr<const SequenceBlock> next_chunk() {
    job_ = jobs_.next();
    offset_ = 0;
    if (job_ == nullptr) return finish();
    file_used_ = job_->chunk.file_end;
    if (++chunks_ == 1) {
      if (const auto advice = unsupported_sequence_format(job_->chunk.text()))
        throw ReadFault(std::string(*advice));
    }
    if (chunks_ > kChunksWithoutThreads && parser_ && options_.threads > 1 && !guessed_format_) {
      guessed_format_ = format_;
      jobs_.start_threads();
    }
    return nullptr;
  }

  void read_preamble() {
    std::string_view rest = job_->chunk.text();
    const std::optional<FastxFormat> format = preamble_.feed(rest);
    offset_ = job_->chunk.size - rest.size();
    if (!format) return;
    format_ = *format;
    parser_.emplace(format_, preamble_.line(), options_.keep_text);
    if (!preamble_.caption().empty())
      warn("skipped the text above the first record: " + excerpt(preamble_.caption()));
  }

  std::shared_ptr<const SequenceBlock> finish() {
    at_end_ = true;
    file_used_ = file_.size();
    if (parser_) {
      parser_->finish();
      return parser_->take_block();
    }
    preamble_.finish();
    options_.report_no_records(file_.label());
    return nullptr;
  }

  void warn(std::string_view text) const {
    if (options_.warn) options_.warn(fmt::format("{}: {}", file_.label(), text));
  }

  InputFile file_;
  TextInput input_;
  std::uint64_t expected_positions_;
  ReaderOptions options_;
  Preamble preamble_;
  FastxFormat format_ = FastxFormat::kFasta;
  std::optional<FastxParser> parser_;          ///< from the first title on
  std::optional<FastxFormat> guessed_format_;  ///< set once, just before threads start
  Job* job_ = nullptr;
  std::size_t offset_ = 0;  ///< how much of the job's text has been parsed
  std::size_t chunks_ = 0;
  std::atomic<std::uint64_t> file_used_ = 0;
  bool at_end_ = false;
  ReadAhead<Job> jobs_;  ///< last, so that its threads end first
};

}  // namespace

std::unique_ptr<SequenceSource> open_fastx(InputFile file, std::uint64_t expected_positions,
                                           const ReaderOptions& options) {
  return std::make_unique<FastxReader>(std::move(file), expected_positions, options);
}

}  // namespace dnaperiod
