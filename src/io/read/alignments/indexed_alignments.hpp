#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/read/alignments/alignment_file.hpp"

namespace dnaperiod {

/// A sorted BAM or CRAM file, read by its index. It serves one thread. Faults throw Error.
class IndexedAlignments {
 public:
  /// `reference` may be null. `twin` is the same file, open already, or null: one index of BAM serves both.
  IndexedAlignments(const std::string& path, const ReferenceFile* reference,
                    const IndexedAlignments* twin = nullptr);

  const std::string& label() const { return label_; }
  /// Empty if the header has no such contig.
  std::optional<int> find_contig(const std::string& name) const;
  std::vector<std::string> contigs() const;
  std::uint64_t length_of(int contig) const { return sam_hdr_tid2len(file_->header(), contig); }

  /// Each record that overlaps any of the places, once and in order. `take` may throw ReadFault.
  void visit(int contig, std::span<const Interval> places, const std::function<void(const bam1_t&)>& take);

 private:
  void load_index(const std::string& path);

  std::string label_;
  std::optional<AlignmentFile> file_;
  std::shared_ptr<hts_idx_t> index_;  ///< after the file, which that of CRAM points into
};

}  // namespace dnaperiod
