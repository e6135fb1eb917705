// Opens sequence files. docs/input.md says what is accepted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "sequence/error.hpp"
#include "sequence/interval.hpp"
#include "sequence/sequence_source.hpp"

namespace dnaperiod {

class ReferenceFile;

struct ReaderOptions {
  /// With 1, no thread is started. Nor is one for an input that fits in a block or two.
  unsigned threads = 1;
  /// How much text goes into one block. The default stays in a core's cache from reading to packing.
  std::size_t block_bytes = std::size_t{1} << 20;
  /// If set, and an index lies beside the input, only these intervals are read. It must outlive the source.
  const IntervalsByName* wanted = nullptr;
  /// May be empty. It is called only on the thread that calls open_sequences() or next().
  WarningHandler warn;
  /// Whether blocks also hold the letters and the titles. `wanted` must then be null.
  bool keep_text = false;
  /// If set, an input with no records is an error, and this is what it would have led to.
  std::string harm_if_empty{};
  /// That of CRAM; it may be null.
  std::shared_ptr<const ReferenceFile> reference{};

  /// Warns of an input with no records, or throws Error.
  void report_no_records(const std::string& label) const;
};

/// Opens FASTA, FASTQ, BAM or CRAM; plain, gzip or BGZF. "-" is standard input. Throws Error.
std::unique_ptr<SequenceSource> open_sequences(const std::string& path, const ReaderOptions& options);

/// Throws Error if `path` is missing, unreadable or a folder. It opens nothing.
void check_readable(const std::string& path);

/// Whether `path` is a regular file that starts as FASTA, FASTQ, BAM or CRAM does, be the rest sound or not.
bool holds_sequence(const std::string& path);

/// A cheap, rough guess at the number of positions in a regular file; 0 if there is no telling.
std::uint64_t guess_positions(const std::string& path);

}  // namespace dnaperiod
