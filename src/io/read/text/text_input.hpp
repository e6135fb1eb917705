// The text of a plain, gzip or BGZF input, byte for byte, in chunks of bounded size.
//
// Getting a chunk takes two steps, so that threads can share the work. claim() does what must be done in
// order: it reads a stream, or inflates gzip. load() does the rest: it reads a regular file, or inflates
// BGZF.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/text/gzip.hpp"
#include "io/read/text/input_file.hpp"

namespace dnaperiod {

/// The first chunk has at least this much of the text, which is enough to tell its format.
inline constexpr std::size_t kHeadBytes = 512;

/// The longest line that is ever held whole: a title, or a line of a table.
inline constexpr std::size_t kLongestLine = std::size_t{1} << 20;

/// It keeps its memory from one use to the next.
struct TextChunk {
  std::vector<char> buffer;
  std::size_t size = 0;
  std::string members;         ///< BGZF members whose text ends the chunk, for load() to inflate
  std::size_t ready = 0;       ///< how much of the text claim() has put in place
  std::uint64_t file_end = 0;  ///< how much of the file it and the chunks before it have used
  bool unchecked = false;      ///< it ends in a gzip member whose checksum is still to come

  std::string_view text() const { return {buffer.data(), size}; }
};

/// Faults throw ReadFault.
class TextInput {
 public:
  /// `file` must outlive it.
  TextInput(InputFile& file, std::size_t chunk_bytes);

  /// Makes `chunk` the next one, which may be empty. False once the input has ended soundly.
  bool claim(TextChunk& chunk);

  /// Completes a claimed chunk. It may run on several threads at once, and beside claim().
  void load(TextChunk& chunk) const;

  /// Both steps.
  bool read(TextChunk& chunk);

 private:
  void claim_compressed(TextChunk& chunk, std::size_t wanted);
  bool claim_member(TextChunk& chunk);
  void check_end();

  InputFile& file_;
  std::size_t chunk_bytes_;
  std::uint64_t claimed_ = 0;         ///< bytes of text
  std::unique_ptr<GzipMember> gzip_;  ///< null for plain text
  bool needs_end_block_ = false;
  std::exception_ptr fault_;  ///< held back until the text before it has been handed out
};

}  // namespace dnaperiod
