#include "io/read/track_bins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/read/track_layout.hpp"

namespace dnaperiod {
namespace {

/// A track with fewer rows than one in this many bins is a list of sites, and hardly a window is whole.
constexpr std::uint64_t kMostBinsPerRow = 1000;

/// Bins may overlap, or all stand equally far apart. Otherwise they adjoin, and some may be left out.
std::uint64_t find_step(std::span<const BinRow> rows, std::uint64_t width) {
  std::uint64_t least = UINT64_MAX;
  std::uint64_t most = 0;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if (rows[i].start <= rows[i - 1].start) {
      throw TrackFault(rows[i].line, fmt::format("the bin at {} follows the one at {}; sort the rows by "
                                                 "chromosome and start, with each bin once",
                                                 rows[i].start, rows[i - 1].start));
    }
    least = std::min(least, rows[i].start - rows[i - 1].start);
    most = std::max(most, rows[i].start - rows[i - 1].start);
  }
  if (rows.size() == 1) return width;
  const std::uint64_t first = rows[1].start - rows[0].start;
  return least == most || first % width != 0 ? first : width;
}

}  // namespace

Track place_in_bins(std::string name, std::span<const BinRow> rows, std::size_t max_values) {
  const BinRow& first = rows.front();
  const std::uint64_t width = first.end - first.start;
  const Bins bins{std::move(name), first.start, find_step(rows, width), width, rows.back().end};
  for (const BinRow& row : rows) {
    if (row.end != std::min(row.start + width, bins.end) && row.end != row.start + width) {
      throw TrackFault(row.line,
                       fmt::format("uneven bins: this one is {} wide, and the one on line {} is {}; "
                                   "bedtools makewindows and map give even ones",
                                   row.end - row.start, first.line, width));
    }
    if ((row.start - first.start) % bins.step != 0) {
      throw TrackFault(
          row.line, fmt::format("uneven bins: this one starts at {}, off the steps of {} from {}", row.start,
                                bins.step, first.start));
    }
  }
  const std::uint64_t count = (rows.back().start - first.start) / bins.step + 1;
  if (count > max_values || count > kMostBinsPerRow * rows.size()) {
    throw TrackFault(rows.back().line, fmt::format("{} rows span {} bins, which is too many; use wider bins",
                                                   rows.size(), count));
  }
  Track track{bins, std::vector<double>(count, NAN), rows.back().line};
  for (const BinRow& row : rows) track.values[(row.start - first.start) / bins.step] = row.value;
  return track;
}

}  // namespace dnaperiod
