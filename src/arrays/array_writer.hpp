// Arrays as a table, as BED, as GFF3, and their units as FASTA.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "arrays/found_array.hpp"
#include "io/write/table.hpp"

namespace dnaperiod {

enum class ArrayFormat { kTable, kBed, kGff3 };

class ArrayWriter {
 public:
  /// `inputs` are the paths for the table's `file` column. Throws Error if the output cannot be opened.
  ArrayWriter(ArrayFormat format, const TableOptions& options, std::span<const std::string> inputs,
              WarningHandler warn);

  void write(const FoundArray& found);
  OutputFile& file() { return table_ ? table_->file() : *file_; }

 private:
  ArrayFormat format_;
  std::optional<Table> table_;
  std::optional<OutputFile> file_;  ///< for the other formats
  std::uint64_t written_ = 0;
};

/// The FASTA record of an array's unit, named as a region for `--region` or samtools.
std::string consensus_record(const FoundArray& found);

}  // namespace dnaperiod
