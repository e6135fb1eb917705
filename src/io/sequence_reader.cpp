#include "io/sequence_reader.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "io/bam_source.hpp"
#include "io/bgzf.hpp"
#include "io/indexed_source.hpp"
#include "io/input_file.hpp"
#include "io/messages.hpp"
#include "io/text_input.hpp"
#include "io/text_source.hpp"

namespace dnaperiod {

std::unique_ptr<SequenceSource> open_sequences(const std::string& path, const ReaderOptions& options) {
  try {
    if (auto indexed = open_indexed_source(path, options)) return indexed;
    InputFile file(path);
    const std::uint64_t expected = guess_positions(path);
    if (HtsStream bam = file.take_if_bam()) return open_bam_source(file, std::move(bam), expected, options);
    return open_text_source(std::move(file), expected, options);
  } catch (const ReadFault& fault) {
    throw Error(fmt::format("{}: {}", input_label(path), fault.what()));
  }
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
    const bool reads = head.text().starts_with('@') || head.text().starts_with("BAM\1");
    return static_cast<std::uint64_t>(static_cast<double>(file.size()) * (compressed ? kUsualRatio : 1) *
                                      (reads ? 0.45 : 1));
  } catch (const Error&) {
    return 0;
  }
}

}  // namespace dnaperiod
