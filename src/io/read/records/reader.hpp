// The three readers that open_sequences() chooses from.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <string>

#include "io/read/sequence_reader.hpp"
#include "io/read/text/input_file.hpp"

namespace dnaperiod {

/// A source that stays at its end, or at its first fault.
class Reader : public SequenceSource {
 public:
  std::shared_ptr<const SequenceBlock> next() final {
    if (fault_) std::rethrow_exception(fault_);
    try {
      auto block = ended_ ? nullptr : read_block();
      ended_ = !block;
      return block;
    } catch (...) {
      fault_ = std::current_exception();
      throw;
    }
  }

 private:
  /// As next(), but it is not called again after null or an exception.
  virtual std::shared_ptr<const SequenceBlock> read_block() = 0;

  bool ended_ = false;
  std::exception_ptr fault_;
};

/// Reads FASTA or FASTQ from start to end.
std::unique_ptr<SequenceSource> open_fastx(InputFile file, std::uint64_t expected_positions,
                                           const ReaderOptions& options);

/// Reads the primary records of BAM or CRAM, as they were sequenced. `stream` is what
/// file.take_if_alignments() gave.
std::unique_ptr<SequenceSource> open_bam(const InputFile& file, HtsStream stream,
                                         std::uint64_t expected_positions, const ReaderOptions& options);

/// Reads only `options.wanted`, by the index beside `path`. Null if there is no index that can serve.
/// Throws ReadFault or Error if the index does not fit the file.
std::unique_ptr<SequenceSource> open_indexed(const std::string& path, const ReaderOptions& options);

}  // namespace dnaperiod
