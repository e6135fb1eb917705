// BAM and CRAM, through htslib, which is never given a way to the network.
#pragma once

#include <htslib/sam.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "io/read/alignments/reference_file.hpp"
#include "io/read/text/input_file.hpp"

namespace dnaperiod {

using AlignmentRecord = std::unique_ptr<bam1_t, decltype(&bam_destroy1)>;
AlignmentRecord new_alignment_record();

/// Faults throw ReadFault.
class AlignmentFile {
 public:
  /// `stream` is what InputFile::take_if_alignments() gave. `reference` may be null.
  AlignmentFile(HtsStream stream, const ReferenceFile* reference);

  htsFile* handle() const { return file_.get(); }
  sam_hdr_t* header() const { return header_.get(); }
  bool is_cram() const { return file_->format.format == cram; }

  /// Only for a regular file: htslib cannot stop a thread that waits for input.
  void use_threads(unsigned threads);

  /// The next record of the file, or else of an iterator. False at the end.
  bool read(bam1_t& record);
  bool read(bam1_t& record, hts_itr_t& iterator);
  /// Throws unless the file has its end block. It reads no record.
  void check_end() const;

  /// About how much of the file has been read.
  std::uint64_t offset() const;

 private:
  void use_reference();
  bool opens_another_file() const;
  [[noreturn]] void fail() const;

  std::unique_ptr<htsFile, decltype(&hts_close)> file_{nullptr, hts_close};
  std::unique_ptr<sam_hdr_t, decltype(&sam_hdr_destroy)> header_{nullptr, sam_hdr_destroy};
  const ReferenceFile* reference_;
};

/// Some of a record's bases, as it stores them or else as their reverse complement. Throws ReadFault.
void append_bases(const bam1_t& record, std::size_t from, std::size_t count, bool is_reverse,
                  std::string& letters);

}  // namespace dnaperiod
