// The loops that touch every byte of the input, on vector instructions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "sequence/packed_sequence.hpp"

namespace dnaperiod {

/// Whether a byte takes up a position: an IUPAC nucleotide code or X in either case, '-', '.' or '*'.
bool is_sequence_letter(char letter);

struct PackedRun {
  std::size_t bytes = 0;      ///< how much text was used
  std::size_t positions = 0;  ///< the letters in it
  std::size_t lines = 0;      ///< the line ends in it: LF, CRLF or CR
};

/// Packs `text` up to its first byte that is neither a sequence letter nor a line end, behind the `size`
/// positions in `words`. Bits past the end are zero before and after. There must be room for
/// (size + text.size()) / 64 + 1 words.
PackedRun pack_lines(std::string_view text, Word* words, std::size_t size);

/// How many bytes come before the first CR, LF or zero byte.
std::size_t line_length(std::string_view text);

/// How many bytes come before the first that lies outside 33-126.
std::size_t quality_length(std::string_view text);

}  // namespace dnaperiod
