// All that `arrays` writes: the arrays as a table, BED or GFF3; their units as FASTA; the masked input.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "arrays/array_finder.hpp"
#include "arrays/masked_copy.hpp"
#include "io/write/table.hpp"

namespace dnaperiod {

struct ArrayOutputs {
  TrackFormat format = TrackFormat::kTable;
  std::optional<std::string> consensus;
  std::optional<std::string> mask;  ///< the input must then be read whole, with its text
  bool is_mask_hard = false;
  bool no_consensus = false;  ///< in the table and GFF3
};

class ArrayWriter final : public ArrayFinder {
 public:
  /// Throws Error if an output cannot be opened.
  ArrayWriter(GpuPolicy& gpu, const ArraySettings& settings, const TableOptions& options,
              const ArrayOutputs& outputs);

  std::unique_ptr<Job> make_job(const PieceBatch& batch) override;
  bool keep(const std::shared_ptr<const SequenceBlock>& block) override;

  /// No output gets its name until all are written.
  void commit();

 private:
  class WritingJob;

  TandemArray as_shown(TandemArray array) const;
  void write(const Piece& piece, const TandemArray& array);

  TrackFormat format_;
  bool no_consensus_;
  std::unique_ptr<Output> units_;
  std::optional<MaskedCopy> masked_;
  Table table_;  ///< the other formats use only its file
  std::uint64_t written_ = 0;
};

}  // namespace dnaperiod
