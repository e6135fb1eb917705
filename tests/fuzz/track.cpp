#include "io/read/track.hpp"

#include <cmath>

#include "tests/fuzz/support.hpp"

namespace dnaperiod::fuzz {
namespace {

constexpr std::size_t kMaxValues = 1 << 12;

void check_track(const Track& track) {
  require(!track.values.empty() && track.values.size() <= kMaxValues, "a track's length is within bounds");
  for (const double value : track.values) require(!std::isinf(value), "a value is finite or missing");
  if (!track.bins) return;
  const Bins& bins = *track.bins;
  require(!bins.name.empty() && bins.name.find_first_of("\t\r\n") == std::string::npos, "a name is one cell");
  require(bins.step > 0 && bins.width > 0, "bins advance");
  const std::uint64_t last = bins.start + (track.values.size() - 1) * bins.step;
  require(last < bins.end && bins.end <= last + bins.width, "the last bin ends the track");
}

void check_tracks(std::string_view bytes) {
  const MemoryFile file(bytes);
  for (const char* column : {"", "2", "4", "depth"}) {
    const auto tracks = accepted([&] { return read_tracks(file.path(), {column, kMaxValues, {}}); });
    for (const Track& track : tracks.value_or(std::vector<Track>{})) check_track(track);
  }
}

}  // namespace
}  // namespace dnaperiod::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  dnaperiod::fuzz::check_tracks(dnaperiod::fuzz::as_text(data, size));
  return 0;
}
