#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/common_options.hpp"
#include "io/read/track.hpp"

namespace dnaperiod::cli {

/// A track, or the bins of one that lie wholly in a region.
struct Series {
  std::size_t input;
  Track track;
};

/// Reads all files, and cuts out the regions. Throws Error, also if the window is longer than every series;
/// if it is longer than only some, that is a warning.
std::vector<Series> read_series(const CommonOptions& options, const std::string& column, Console& console);

}  // namespace dnaperiod::cli
