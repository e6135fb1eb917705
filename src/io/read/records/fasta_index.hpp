// The .fai index of a FASTA file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/read/text/seekable_text.hpp"
#include "sequence/interval.hpp"

namespace dnaperiod {

struct FaiEntry {
  std::string name;
  std::uint64_t length = 0;
  std::uint64_t offset = 0;  ///< of its first letter in the text
  std::uint64_t line_bases = 0;
  std::uint64_t line_width = 0;

  /// Where the letter at `position` lies in the text.
  std::uint64_t offset_of(std::uint64_t position) const {
    return offset + position / line_bases * line_width + position % line_bases;
  }
};

/// The records of the index at `path` that `wanted` names, in the order of the text. Every record's title and
/// ends are checked against `text`. There is no result if seeking would miss something that reading it all
/// would find, such as a repeated name. Throws ReadFault if the index does not fit, and Error if it is
/// malformed.
std::optional<std::vector<FaiEntry>> read_fai(const std::string& path, SeekableText& text,
                                              const IntervalsByName& wanted);

[[noreturn]] void fail_as_stale_fai(const FaiEntry& record);

}  // namespace dnaperiod
