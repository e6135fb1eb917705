#include "io/read/regions.hpp"
#include "tests/fuzz/support.hpp"

namespace dnaperiod::fuzz {
namespace {

std::optional<IntervalsByName> intervals_in(std::string_view bytes) {
  const MemoryFile file(bytes);
  return accepted([&] {
    IntervalsByName intervals;
    read_bed(file.path(), intervals);
    return intervals;
  });
}

void check_bed(std::string_view bytes) {
  const std::optional<IntervalsByName> found = intervals_in(bytes);
  if (!found) return;
  for (const auto& [name, intervals] : *found) {
    require(!name.empty() && name.find_first_of("\t\r\n") == std::string::npos, "a name is one cell");
    for (const Interval& interval : intervals) {
      require(interval.start <= interval.end && interval.end <= kOpenEnd, "an interval is in order");
    }
  }
  if (bytes.starts_with('\x1f')) return;
  std::string with_crlf = "# comment\n";
  for (const char letter : bytes) with_crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
  const std::optional<IntervalsByName> again = intervals_in(with_crlf);
  require(again == found, "line ends change nothing");
}

}  // namespace
}  // namespace dnaperiod::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  dnaperiod::fuzz::check_bed(dnaperiod::fuzz::as_text(data, size));
  return 0;
}
