#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "io/read/region_selection.hpp"
#include "io/read/track.hpp"

namespace dnaperiod::series {

/// A track, or the bins of one that lie wholly in a region.
struct Series {
  std::size_t input;
  Track track;
};

/// The selected regions of all files. Throws Error, also if the window is longer than every series, and warns
/// if it is longer than only some.
std::vector<Series> read_series(std::span<const std::string> files, const TrackOptions& options,
                                RegionSelection selection, std::uint64_t window);

}  // namespace dnaperiod::series
