// Numeric tracks. docs/series.md says what is accepted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sequence/error.hpp"

namespace dnaperiod {

/// Where the values of a chromosome lie on it.
struct Bins {
  std::string name;
  std::uint64_t start = 0;  ///< of the first
  std::uint64_t step = 0;
  std::uint64_t width = 0;
  std::uint64_t end = 0;  ///< of the last, which may be cut short
};

struct Track {
  std::optional<Bins> bins;    ///< none for plain numbers
  std::vector<double> values;  ///< one or more; NaN where one is missing
  std::uint64_t last_line = 0;
};

struct TrackOptions {
  std::string column;  ///< a name or a number from 1; "" for the only column, or the value of bedGraph
  std::size_t max_values = 0;
  WarningHandler warn;  ///< may be empty
};

/// One track of plain numbers, or one for each chromosome; none for a file with no rows. "-" is standard
/// input. Throws Error.
std::vector<Track> read_tracks(const std::string& path, const TrackOptions& options);

}  // namespace dnaperiod
