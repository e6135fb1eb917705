#include "io/read/records/preamble.hpp"

#include <utility>

#include "io/messages.hpp"
#include "io/read/text/text_input.hpp"
#include "io/read/text/text_scan.hpp"
#include "io/words.hpp"

namespace dnaperiod {
namespace {

/// More than this is no caption, but a file of another kind.
constexpr int kMostCaptionLines = 3;

/// Short words such as "DNA" and "data" are spelt in nucleotide codes too.
bool looks_like_sequence(std::string_view line) {
  constexpr std::size_t kLongerThanWords = 20;
  std::size_t letters = 0;
  bool plain = true;
  for (const char letter : line) {
    if (is_blank(letter) || is_digit(letter)) continue;
    if (!is_sequence_letter(letter)) return false;
    if (letter < 'A') continue;
    plain = plain && std::string_view("ACGTUNacgtun").find(letter) != std::string_view::npos;
    ++letters;
  }
  return letters != 0 && (plain || letters >= kLongerThanWords);
}

}  // namespace

std::optional<FastxFormat> Preamble::feed(std::string_view& text) {
  for (; !text.empty(); text.remove_prefix(1)) {
    const char letter = text[0];
    if (std::exchange(after_return_, letter == '\r') && letter == '\n') continue;
    if (text_.empty() && letter == '>') return FastxFormat::kFasta;
    if (text_.empty() && letter == '@') return FastxFormat::kFastq;
    if (letter == '\0') throw ParseFault("this is binary data, not FASTA, FASTQ or BAM");
    if (is_line_end(letter)) {
      end_line();
      ++line_;
    } else if (!text_.empty() || !is_blank(letter)) {
      text_ += letter;
      if (text_ == kByteOrderMark) text_.clear();
      if (text_.size() <= kLongestLine) continue;
      end_line();
      throw ParseFault("a line above the first title is longer than 1 MiB");
    }
  }
  return std::nullopt;
}

void Preamble::end_line() {
  const std::string line = std::exchange(text_, {});
  if (line.empty() || line[0] == ';' || line[0] == '#') return;
  if (looks_like_sequence(line)) {
    if (caption_lines_ != 0) fail_without_title();
    throw ParseFault("this is bare sequence with no title; put a line such as '>name' above it");
  }
  if (caption_lines_++ == 0) {
    caption_ = line;
    caption_line_ = line_;
  }
  if (caption_lines_ > kMostCaptionLines) fail_without_title();
}

void Preamble::fail_without_title() {
  line_ = caption_line_;
  throw ParseFault("this is not FASTA, FASTQ or BAM: expected a title that starts with '>' or '@', not " +
                   excerpt(caption_));
}

void Preamble::finish() {
  end_line();
  if (caption_lines_ != 0) fail_without_title();
}

}  // namespace dnaperiod
