#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "io/write/output.hpp"
#include "pipeline/piece.hpp"

namespace dnaperiod {

/// Writes the input again as FASTA, with arrays in lower case or as N, and all else in upper case. It holds
/// the input only until its arrays are known, so one pass over a pipe is enough.
class MaskedCopy {
 public:
  /// Throws Error if the output cannot be opened.
  MaskedCopy(std::unique_ptr<Output> file, bool is_hard) : file_(std::move(file)), is_hard_(is_hard) {}

  /// Takes the next block of whole records, which was read with ReaderOptions::keep_text.
  void add(std::shared_ptr<const SequenceBlock> block) { blocks_.push_back(std::move(block)); }

  /// Arrays may overlap, and come in any order.
  void mask(InputPlace start, std::uint64_t end) { ends_by_start_.emplace(start, end); }

  /// Writes the input before `settled`, where no array is still to come.
  void write_until(InputPlace settled);

  /// Writes the rest, and gives the file its name.
  void commit() {
    write_until({.record = UINT64_MAX});
    file_->commit();
  }

 private:
  void write_fragment(const Fragment& fragment, std::string_view letters);

  std::unique_ptr<Output> file_;
  bool is_hard_;
  std::deque<std::shared_ptr<const SequenceBlock>> blocks_;
  std::size_t next_fragment_ = 0;  ///< in the first block
  std::uint64_t record_ = 0;       ///< the last one whose title is written
  std::multimap<InputPlace, std::uint64_t> ends_by_start_;
  std::uint64_t masked_until_ = 0;  ///< on that record, by the arrays that have started
};

}  // namespace dnaperiod
