#include "io/read/records/fastx_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/messages.hpp"
#include "io/read/text/text_input.hpp"
#include "io/read/text/text_scan.hpp"
#include "io/words.hpp"

namespace dnaperiod {
namespace {

std::string name_of_byte(char letter) {
  if (letter == ' ') return "a space";
  if (letter == '\t') return "a tab";
  if (letter > ' ' && letter <= '~') return fmt::format("'{}'", letter);
  return fmt::format("byte 0x{:02x}", static_cast<unsigned char>(letter));
}

std::string describe_bad_quality(char letter) {
  return fmt::format("a quality of {} is outside 33-126", static_cast<unsigned char>(letter));
}

[[noreturn]] void fail_on_zero_byte() { throw ParseFault(describe_bad_letter('\0')); }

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

/// The length of a title's last word, if that is sequence.
std::size_t sequence_in(std::string_view title) {
  title = trim(title);
  const std::size_t start = title.find_last_not_of("ACGTUNacgtun-") + 1;
  const bool is_word =
      start != 0 && (is_blank(title[start - 1]) || title[start - 1] == ',' || title[start - 1] == ';');
  return is_word ? title.size() - start : 0;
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

std::string describe_bad_letter(char letter) {
  if (letter == '\0') return "a zero byte: the file is damaged, or is not text";
  if (letter == '>') return "a '>' inside a sequence line: were files joined with no newline between them?";
  const int lower = letter | 0x20;
  if (lower >= 'a' && lower <= 'z') {
    return name_of_byte(letter) + " is not a nucleotide code: this looks like protein";
  }
  return name_of_byte(letter) + " in the sequence is not a nucleotide code";
}

std::size_t FastxParser::feed(std::string_view text) {
  if (text.empty()) return 0;
  std::string_view rest = text;
  if (last_byte_ == '\r') take_prefix(rest, "\n");
  while (!rest.empty() && !builder_.full()) {
    switch (state_) {
      case State::kLineStart:
        read_line_start(rest);
        break;
      case State::kByteOrderMark:
        read_byte_order_mark(rest);
        break;
      case State::kComment:
        read_comment(rest);
        break;
      case State::kTitle:
        if (!collect_line(rest, title_)) break;
        end_title();
        take_line_end(rest);
        break;
      case State::kSequence:
        read_sequence(rest);
        break;
      case State::kPlusLine:
        if (!collect_line(rest, plus_line_)) break;
        end_plus_line();
        take_line_end(rest);
        break;
      case State::kQuality:
        read_quality(rest);
        break;
      case State::kBlanks:
        read_blanks(rest);
        break;
    }
  }
  const std::size_t used = text.size() - rest.size();
  if (used != 0) last_byte_ = text[used - 1];
  return used;
}

void FastxParser::take_line_end(std::string_view& text) {
  text.remove_prefix(text[0] == '\r' && text.starts_with("\r\n") ? 2 : 1);
  ++line_;
  fresh_line_ = true;
}

void FastxParser::read_line_start(std::string_view& text) {
  const char first = text[0];
  const bool fasta = format_ == FastxFormat::kFasta;
  if (first == (fasta ? '>' : '@')) {
    if (builder_.in_record()) close_record();
    ++record_;
    title_.clear();
    text.remove_prefix(1);
    state_ = State::kTitle;
  } else if (is_line_end(first)) {
    take_line_end(text);
  } else if (is_blank(first)) {
    text.remove_prefix(1);
  } else if (first == ';' || first == '#') {
    state_ = State::kComment;
  } else if (first == kByteOrderMark[0]) {  // joined files have one each
    mark_bytes_ = 0;
    state_ = State::kByteOrderMark;
  } else if (first == '\0') {
    fail_on_zero_byte();
  } else if (first == '@' || first == '>') {
    throw ParseFault(fasta ? "a FASTQ title ('@') in a FASTA file; give each format as a file of its own"
                           : "a FASTA title ('>') in a FASTQ file; give each format as a file of its own");
  } else if (fasta) {
    fresh_line_ = false;
    state_ = State::kSequence;
  } else {
    throw ParseFault("the record is complete, but the next line is no '@' title: it starts with " +
                     name_of_byte(first));
  }
}

void FastxParser::read_byte_order_mark(std::string_view& text) {
  if (text[0] != kByteOrderMark[mark_bytes_]) throw ParseFault(describe_bad_letter(kByteOrderMark[0]));
  text.remove_prefix(1);
  if (++mark_bytes_ == kByteOrderMark.size()) state_ = State::kLineStart;
}

void FastxParser::read_comment(std::string_view& text) {
  text.remove_prefix(line_length(text));
  if (!text.empty()) state_ = State::kLineStart;  // which deals with the byte that ended it
}

bool FastxParser::collect_line(std::string_view& text, std::string& line) {
  const std::size_t length = line_length(text);
  if (line.size() + length > kLongestLine)
    throw ParseFault("the title is longer than 1 MiB: does the sequence stand on its line?");
  if (length != 0) line.append(text.data(), length);
  text.remove_prefix(length);
  if (text.empty()) return false;
  if (text[0] == '\0') fail_on_zero_byte();
  return true;
}

void FastxParser::end_title() {
  if (const std::string_view name = first_word(title_); !name.empty()) {
    builder_.open_record(name, trim(title_));
  } else if (guessing_) {
    throw ParseFault("the record's number is not known");
  } else {
    builder_.open_record(std::to_string(record_));
  }
  state_ = format_ == FastxFormat::kFasta ? State::kLineStart : State::kSequence;
}

void FastxParser::read_sequence(std::string_view& text) {
  const PackedRun run = builder_.pack(text);
  line_ += run.lines;
  if (run.bytes != 0) fresh_line_ = is_line_end(text[run.bytes - 1]);
  text.remove_prefix(run.bytes);

  if (format_ == FastxFormat::kFasta) {
    if (fresh_line_) {
      state_ = State::kLineStart;
    } else if (!text.empty()) {
      if (!is_blank(text[0]) && !is_digit(text[0])) throw ParseFault(describe_bad_letter(text[0]));
      text.remove_prefix(1);
    }
  } else if (!text.empty()) {
    if (is_blank(text[0])) return begin_blanks(text[0]);
    if (fresh_line_ && text[0] == '@') throw ParseFault("the record is truncated: it has no '+' line");
    if (!fresh_line_ || text[0] != '+') throw ParseFault(describe_bad_letter(text[0]));
    text.remove_prefix(1);
    plus_line_.clear();
    state_ = State::kPlusLine;
  }
}

void FastxParser::end_plus_line() {
  if (const std::string_view again = trim(plus_line_); !again.empty() && again != trim(title_)) {
    throw ParseFault(fmt::format("the '+' title {} differs from the '@' title", excerpt(again)));
  }
  quality_length_ = 0;
  short_quality_.reset();
  state_ = State::kQuality;
  if (builder_.position() == 0) end_fastq_record();
}

void FastxParser::read_quality(std::string_view& text) {
  if (fresh_line_ && text[0] == '@' && quality_length_ != 0 && !short_quality_) {
    short_quality_ = {quality_length_, line_ - 1};
  }
  const std::size_t length = quality_length(text);
  quality_length_ += length;
  text.remove_prefix(length);
  fresh_line_ = false;
  if (text.empty()) return;

  if (quality_length_ > builder_.position()) fail_on_quality(unequal_lengths());
  if (quality_length_ == builder_.position() && is_blank(text[0])) return begin_blanks(text[0]);
  if (!is_line_end(text[0])) fail_on_quality(describe_bad_quality(text[0]));
  if (quality_length_ == builder_.position()) {
    end_fastq_record();
  } else if (quality_length_ == 0 && !short_quality_) {
    short_quality_ = {0, line_};
  }
  take_line_end(text);
}

void FastxParser::begin_blanks(char first) {
  first_blank_ = first;
  before_blanks_ = std::exchange(state_, State::kBlanks);
}

void FastxParser::read_blanks(std::string_view& text) {
  if (is_blank(text[0])) return text.remove_prefix(1);
  state_ = before_blanks_;
  if (is_line_end(text[0])) return;
  if (state_ == State::kQuality) fail_on_quality(describe_bad_quality(first_blank_));
  throw ParseFault(describe_bad_letter(first_blank_));
}

void FastxParser::end_fastq_record() {
  builder_.close_record();
  state_ = State::kLineStart;
}

std::string FastxParser::unequal_lengths() const {
  return fmt::format("sequence and quality differ in length: {} and {}", builder_.position(),
                     quality_length_);
}

void FastxParser::fail_on_quality(const std::string& cause) {
  if (!short_quality_) throw ParseFault(cause);
  quality_length_ = short_quality_->length;
  line_ = short_quality_->line;
  throw ParseFault(unequal_lengths());
}

void FastxParser::finish() {
  if (is_line_end(last_byte_)) --line_;  // no line follows
  if (state_ == State::kByteOrderMark) throw ParseFault(describe_bad_letter(kByteOrderMark[0]));
  if (state_ == State::kBlanks) state_ = before_blanks_;
  if (state_ == State::kTitle) end_title();
  if (state_ == State::kPlusLine) end_plus_line();
  if (!builder_.in_record()) return;

  if (format_ == FastxFormat::kFastq) {
    if (state_ != State::kQuality) throw ParseFault("the record is truncated before its '+' line");
    if (quality_length_ == 0) throw ParseFault("the record is truncated before its quality");
    if (quality_length_ < builder_.position())
      fail_on_quality("the record is truncated: " + unequal_lengths());
    if (quality_length_ > builder_.position()) fail_on_quality(unequal_lengths());
  }
  close_record();
}

/// A table of names and sequences that got its '>' by hand has records with a long title and nothing under
/// it. So has a read with a barcode that was trimmed away, which is seldom the first.
void FastxParser::close_record() {
  constexpr std::size_t kLongerThanWords = 12;
  constexpr std::size_t kLongerThanBarcodes = 50;
  if (format_ == FastxFormat::kFasta && builder_.position() == 0 && (record_ != 0 || !guessing_) &&
      sequence_in(title_) >= (record_ == 1 && !guessing_ ? kLongerThanWords : kLongerThanBarcodes))
    throw ParseFault("the sequence stands on the line of its title; put a line end between them");
  builder_.close_record();
}

std::string FastxParser::place() const {
  const std::string_view name = state_ == State::kTitle ? "" : first_word(title_);
  if (name.empty()) return fmt::format("record {}, line {}", record_, line_);
  return fmt::format("record {} ({}), line {}", record_, excerpt(name), line_);
}

std::optional<Guess> FastxParser::guess(FastxFormat format, std::string_view chunk, bool keep_text) {
  const bool fasta = format == FastxFormat::kFasta;
  Guess guess{0, 0, fasta && starts_in_sequence(chunk), FastxParser(format, 0, keep_text), nullptr};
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

bool FastxParser::adopt(Guess& guess) {
  const bool fasta = format_ == FastxFormat::kFasta;
  const bool expected = state_ == State::kLineStart || (guess.inside_line && state_ == State::kSequence);
  if (!expected || builder_.in_record() != fasta) return false;

  FastxParser& ahead = guess.parser;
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
