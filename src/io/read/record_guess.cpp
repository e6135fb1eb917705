// The part of RecordParser that lets chunks be parsed out of turn.
#include <algorithm>
#include <utility>

#include "io/read/record_parser.hpp"
#include "io/read/text_scan.hpp"
#include "io/words.hpp"

namespace dnaperiod {
namespace {

/// The start of the line after the one at `offset`, or the end of the chunk.
std::size_t next_line(std::string_view chunk, std::size_t offset) {
  offset += line_length(chunk.substr(offset));
  return std::min(chunk.size(), offset + (chunk.substr(offset).starts_with("\r\n") ? 2 : 1));
}

bool starts_in_sequence(std::string_view chunk) {
  // Few titles end in nucleotide codes alone, and none has this many.
  constexpr std::size_t kConvincing = 64;
  const std::string_view start = chunk.substr(0, line_length(chunk.substr(0, kConvincing)));
  return !start.empty() && std::all_of(start.begin(), start.end(), is_sequence_letter);
}

/// A quality line may start with '@' too, but then a title follows it, and not a line of sequence.
std::size_t first_fastq_title(std::string_view chunk) {
  std::size_t line = next_line(chunk, 0);
  while (line < chunk.size()) {
    const std::size_t second = next_line(chunk, line);
    if (chunk[line] == '@' && starts_in_sequence(chunk.substr(second)) &&
        chunk.substr(next_line(chunk, second)).starts_with('+')) {
      break;
    }
    line = second;
  }
  return line;
}

}  // namespace

std::optional<Guess> RecordParser::guess(TextFormat format, std::string_view chunk, bool keep_text) {
  const bool fasta = format == TextFormat::kFasta;
  Guess guess{0, 0, fasta && starts_in_sequence(chunk), RecordParser(format, 0, keep_text), nullptr};
  if (!guess.inside_line) guess.begin = fasta ? next_line(chunk, 0) : first_fastq_title(chunk);
  if (guess.begin == chunk.size()) return std::nullopt;

  guess.parser.guessing_ = true;
  if (fasta) guess.parser.builder_.resume_record(0);
  try {
    guess.end = guess.begin + guess.parser.feed(chunk.substr(guess.begin));
  } catch (const ParseFault&) {
    return std::nullopt;
  }
  guess.block = guess.parser.take_block();
  return guess;
}

bool RecordParser::adopt(Guess& guess) {
  const bool fasta = format_ == TextFormat::kFasta;
  const bool expected = state_ == State::kLineStart || (guess.inside_line && state_ == State::kSequence);
  if (!expected || builder_.in_record() != fasta) return false;

  RecordParser& ahead = guess.parser;
  if (guess.block && !guess.block->fragments.front().opens) {
    guess.block->fragments.front().position += builder_.position();
  }
  if (ahead.record_ == 0) {
    if (fasta) ahead.builder_.resume_record(builder_.position() + ahead.builder_.position());
    ahead.title_ = std::move(title_);
  }
  if (ahead.short_quality_) ahead.short_quality_->line += line_;
  ahead.line_ += line_;
  ahead.record_ += record_;
  ahead.guessing_ = false;
  *this = std::move(ahead);
  return true;
}

}  // namespace dnaperiod
