#include "io/read/text/line_reader.hpp"

#include <fmt/format.h>

#include "io/read/text/text_scan.hpp"
#include "io/read/text/unsupported_formats.hpp"
#include "io/words.hpp"

namespace dnaperiod {
namespace {

/// Enough that system calls cost little beside parsing.
constexpr std::size_t kChunkBytes = std::size_t{1} << 16;

}  // namespace

LineReader::LineReader(const std::string& path) : file_(path) {
  try {
    input_.emplace(file_, kChunkBytes);
  } catch (const ReadFault& fault) {
    fail(fault.what());
  }
  if (!refill()) return;
  if (const auto advice = unsupported_container(rest_)) fail(*advice);
}

bool LineReader::refill() {
  try {
    while (rest_.empty() && input_->read(chunk_)) rest_ = chunk_.text();
  } catch (const ReadFault& fault) {
    fail(fault.what());
  }
  return !rest_.empty();
}

std::optional<std::string_view> LineReader::next() {
  if (std::exchange(after_return_, false) && refill()) take_prefix(rest_, "\n");
  if (!refill()) return std::nullopt;
  ++number_;
  line_.clear();
  while (refill()) {
    const std::size_t length = line_length(rest_);
    if (line_.size() + length > kLongestLine) fail("the line is longer than 1 MiB");
    line_.append(rest_, 0, length);
    rest_.remove_prefix(length);
    if (rest_.empty()) continue;
    if (rest_[0] == '\0') fail("a zero byte: the file is damaged, or is not text");
    after_return_ = rest_[0] == '\r';
    rest_.remove_prefix(1);
    break;
  }
  std::string_view line = line_;
  take_prefix(line, kByteOrderMark);
  return line;
}

std::string LineReader::locate(std::uint64_t line, std::string_view cause) const {
  if (line == 0) return fmt::format("{}: {}", file_.label(), cause);
  return fmt::format("{}: line {}: {}", file_.label(), line, cause);
}

}  // namespace dnaperiod
