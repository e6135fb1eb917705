// The checks of the FASTA and FASTQ targets.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>

#include "io/read/records/fastx_parser.hpp"
#include "io/read/sequence_reader.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/support/unpacked.hpp"

namespace dnaperiod::fuzz {

/// Records written out, with a check that their fragments join up.
class Transcript {
 public:
  void add(const std::shared_ptr<const SequenceBlock>& block) {
    if (!block) return;
    const std::string letters = testing::unpacked(block->sequence);
    for (const Fragment& fragment : block->fragments) {
      require(fragment.opens != open_, "a record opens once, after the last has closed");
      if (fragment.opens) {
        text_ += ">" + fragment.name + "\n";
        position_ = 0;
      }
      require(fragment.position == position_, "fragments follow each other");
      require(fragment.offset + fragment.length <= letters.size(), "a fragment lies in its block");
      text_.append(letters, fragment.offset, fragment.length);
      position_ += fragment.length;
      open_ = !fragment.closes;
    }
  }

  std::string finish() const {
    require(!open_, "the last record closes");
    return text_;
  }

 private:
  std::string text_;
  std::uint64_t position_ = 0;
  bool open_ = false;
};

/// The records, or the fault and its place. Every chunk after the first is guessed at.
inline std::string parse_in_chunks(FastxFormat format, std::string_view text, std::size_t chunk_bytes) {
  FastxParser parser(format, 1);
  Transcript transcript;
  const auto feed = [&](std::string_view piece) {
    require(parser.feed(piece) == piece.size(), "a small input fits in a block");
    transcript.add(parser.take_block());
  };
  try {
    for (std::size_t offset = 0; offset < text.size(); offset += chunk_bytes) {
      std::string_view chunk = text.substr(offset, chunk_bytes);
      if (auto guess = offset == 0 ? std::nullopt : FastxParser::guess(format, chunk)) {
        feed(chunk.substr(0, guess->begin));
        const bool adopted = parser.adopt(*guess);
        if (adopted) transcript.add(guess->block);
        chunk.remove_prefix(adopted ? guess->end : guess->begin);
      }
      feed(chunk);
    }
    parser.finish();
    transcript.add(parser.take_block());
    return transcript.finish();
  } catch (const ParseFault& fault) {
    return parser.place() + ": " + fault.what();
  }
}

inline void check_records(FastxFormat format, std::string_view input) {
  const std::string text = (format == FastxFormat::kFasta ? ">" : "@") + std::string(input);
  const std::size_t chunk_bytes =
      1 + std::hash<std::string>{}(text) % std::min<std::size_t>(text.size(), 200);
  require(parse_in_chunks(format, text, chunk_bytes) == parse_in_chunks(format, text, text.size()),
          "chunks and guesses change neither records nor messages");

  if (input.starts_with("BAM\1")) return;  // htslib's to parse
  const MemoryFile file(input);
  accepted([&] {
    ReaderOptions options;
    options.block_bytes = 64 + chunk_bytes;
    const auto source = open_sequences(file.path(), options);
    Transcript transcript;
    while (const auto block = source->next()) transcript.add(block);
    return transcript.finish();
  });
}

}  // namespace dnaperiod::fuzz
