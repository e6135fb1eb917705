// The one parser of FASTA and FASTQ: a state machine that takes text in pieces cut anywhere.
//
// To use several threads, a worker guesses the state at a place in its chunk, and parses from there with a
// parser of its own. The parser that goes through the chunks in order reads up to that place, and adopts the
// worker's result if it finds itself in the guessed state. Otherwise, and after any fault, it reads the chunk
// itself. So a guess changes only the speed, and every message comes from the one parser that knows the line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/read/records/block_builder.hpp"
#include "sequence/error.hpp"

namespace dnaperiod {

enum class FastxFormat { kFasta, kFastq };

/// A fault in the text. what() is the bare cause.
class ParseFault : public Error {
 public:
  using Error::Error;
};

struct Guess;

/// Faults throw ParseFault, and leave place() at the fault.
class FastxParser {
 public:
  /// Starts between records, on line number `line`.
  FastxParser(FastxFormat format, std::uint64_t line, bool keep_text = false)
      : format_(format), builder_(keep_text, format == FastxFormat::kFastq), line_(line) {}

  /// Parses `text`, or only its start if the block fills up, and returns how much it has used.
  std::size_t feed(std::string_view text);

  /// The text has ended.
  void finish();

  /// The records and parts of records since the last call; null if there are none.
  std::shared_ptr<SequenceBlock> take_block() { return builder_.take(); }

  /// Parses a chunk out of turn. There is no result if it finds no place to start, or a fault.
  static std::optional<Guess> guess(FastxFormat format, std::string_view chunk, bool keep_text = false);

  /// Moves on to the end of the guess and completes its block, if it was right. This parser must have read up
  /// to the start of the guess, and its own block must have been taken.
  bool adopt(Guess& guess);

  /// The record and line, for a message.
  std::string place() const;

 private:
  enum class State {
    kLineStart,  ///< in FASTA, before a line; in FASTQ, before a record
    kByteOrderMark,
    kComment,
    kTitle,
    kSequence,
    kPlusLine,
    kQuality,
    kBlanks,  ///< in FASTQ, which allows them only at the end of a line
  };

  /// Where the quality would have ended, if a later line of it that starts with '@' is the next title.
  struct ShortQuality {
    std::uint64_t length;
    std::uint64_t line;
  };

  // Each of these uses up some of `text`, which is not empty, or changes the state.
  void read_line_start(std::string_view& text);
  void read_byte_order_mark(std::string_view& text);
  void read_comment(std::string_view& text);
  void read_sequence(std::string_view& text);
  void read_quality(std::string_view& text);
  void read_blanks(std::string_view& text);

  /// Adds to `line`, and returns whether the line is complete.
  static bool collect_line(std::string_view& text, std::string& line);
  void take_line_end(std::string_view& text);
  void begin_blanks(char first);
  void end_title();
  void close_record();
  void end_plus_line();
  void end_fastq_record();
  [[noreturn]] void fail_on_quality(const std::string& cause);
  std::string unequal_lengths() const;

  FastxFormat format_;
  State state_ = State::kLineStart;
  BlockBuilder builder_;
  std::uint64_t line_;
  std::uint64_t record_ = 0;  ///< how many titles have begun
  std::string title_;
  std::string plus_line_;
  std::uint64_t quality_length_ = 0;
  std::optional<ShortQuality> short_quality_;
  State before_blanks_ = State::kSequence;
  char first_blank_ = ' ';
  std::size_t mark_bytes_ = 0;  ///< how much of a byte order mark has been seen
  bool fresh_line_ = false;     ///< in kSequence and kQuality, nothing of this line has been read
  char last_byte_ = '\n';       ///< of the text fed so far
  bool guessing_ = false;
};

/// What FastxParser::guess() made of the bytes from `begin` to `end` of a chunk.
struct Guess {
  std::size_t begin;
  std::size_t end;
  bool inside_line;    ///< it starts on a letter of FASTA sequence, which need not be the first of its line
  FastxParser parser;  ///< with lines, records and positions counted from `begin`
  std::shared_ptr<SequenceBlock> block;
};

/// Why a byte cannot stand in a sequence.
std::string describe_bad_letter(char letter);

}  // namespace dnaperiod
