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

/// Reads the file of that number, and adds its selected regions to `all`. Throws Error.
void read_series(std::span<const std::string> files, std::size_t input, const TrackOptions& options,
                 RegionSelection& selection, std::vector<Series>& all);

/// Throws Error if the window is longer than every series, and warns if it is longer than only some.
void check_lengths(std::span<const Series> all, std::span<const std::string> files, std::uint64_t window,
                   const WarningHandler& warn);

}  // namespace dnaperiod::series
