#include "io/read/sequence_reader.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "io/messages.hpp"
#include "io/read/records/preamble.hpp"
#include "io/read/records/reader.hpp"
#include "io/read/text/gzip.hpp"
#include "io/read/text/input_file.hpp"
#include "io/read/text/text_input.hpp"
#include "io/words.hpp"

namespace dnaperiod {
namespace {

constexpr std::string_view kBamMagic = "BAM\1";

bool is_cram(std::string_view text) { return text.size() > 4 && text.starts_with("CRAM") && text[4] <= 4; }

/// A row whose name starts with '>' or '@' looks like a title, but another row follows it, or nothing.
bool is_table(std::string_view text) {
  constexpr int kFewestTabs = 3;  // as in bedGraph
  for (int row = 0; row < 2 && !text.empty(); ++row) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    const bool has_name = !line.empty() && !is_blank(line.front());
    if (!has_name || std::ranges::count(line, '\t') < kFewestTabs) return false;
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  return true;
}

}  // namespace

std::unique_ptr<SequenceSource> open_sequences(const std::string& path, const ReaderOptions& options) {
  try {
    if (auto indexed = open_indexed(path, options)) return indexed;
    InputFile file(path);
    const std::uint64_t expected = guess_positions(path);
    if (HtsStream bam = file.take_if_alignments()) return open_bam(file, std::move(bam), expected, options);
    return open_fastx(std::move(file), expected, options);
  } catch (const ReadFault& fault) {
    throw Error(fmt::format("{}: {}", input_label(path), fault.what()));
  }
}

void ReaderOptions::report_no_records(const std::string& label) const {
  const std::string line = label + ": the input has no records";
  if (!harm_if_empty.empty()) throw Error(line + "; " + harm_if_empty);
  if (warn) warn(line);
}

bool holds_sequence(const std::string& path) {
  struct stat status {};
  if (path == "-" || stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return false;
  try {
    InputFile file(path);
    TextInput input(file, kLongestLine);
    Preamble preamble;
    for (TextChunk chunk; input.read(chunk);) {
      std::string_view text = chunk.text();
      if (text.starts_with(kBamMagic) || is_cram(text)) return true;
      if (preamble.feed(text)) return !is_table(text);
    }
  } catch (const Error&) {
    // What fails before its first title is something else.
  }
  return false;
}

void check_readable(const std::string& path) {
  if (path == "-") return;
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) fail_to_open(path, errno);
  if (S_ISDIR(status.st_mode)) fail_to_open(path, EISDIR);
  if (access(path.c_str(), R_OK) != 0) fail_to_open(path, errno);
}

std::uint64_t guess_positions(const std::string& path) {
  struct stat status {};
  const int result = path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status);
  if (result != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) return 0;
  try {
    InputFile file(path);
    // The ratio of compression is taken as usual, since a genome's first bytes are often a gap.
    constexpr double kUsualRatio = 3.5;
    const bool compressed = file.peek(kGzipMagic.size()).starts_with(kGzipMagic);
    TextChunk head;
    TextInput(file, kHeadBytes).read(head);
    // In FASTQ and BAM, qualities and names take up more than half.
    const bool reads = head.text().starts_with('@') || head.text().starts_with(kBamMagic);
    return static_cast<std::uint64_t>(static_cast<double>(file.size()) * (compressed ? kUsualRatio : 1) *
                                      (reads ? 0.45 : 1));
  } catch (const Error&) {
    return 0;
  }
}

}  // namespace dnaperiod
