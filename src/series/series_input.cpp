#include "series/series_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "io/messages.hpp"
#include "sequence/packed_sequence.hpp"

namespace dnaperiod::series {
namespace {

Track cut(const Track& track, const Bins& bins, Interval region) {
  const std::size_t count = track.values.size();
  const std::size_t first =
      std::min(count, ceil_div(region.start - std::min(region.start, bins.start), bins.step));
  const auto end_of = [&](std::size_t bin) {
    return std::min(bins.start + bin * bins.step + bins.width, bins.end);
  };
  std::size_t end = first;
  while (end < count && end_of(end) <= region.end) ++end;
  Bins inside = bins;
  inside.start = end == first ? region.start : bins.start + first * bins.step;
  inside.end = end == first ? region.start : end_of(end - 1);
  return {inside, {track.values.data() + first, track.values.data() + end}, track.last_line};
}

void add_regions(const Series& whole, const std::string& label, RegionSelection& selection,
                 std::vector<Series>& into) {
  if (!whole.track.bins)
    throw Error(label + ": regions need bins with a name, a start and an end, not plain numbers");
  const Bins& bins = *whole.track.bins;
  std::vector<Interval> regions = selection.visit(bins.name);
  std::ranges::sort(regions, {}, [](const Interval& region) { return std::tuple(region.start, region.end); });
  for (const Interval& region : regions) {
    if (region.start >= bins.end) {
      throw Error(fmt::format(
          "{}: record {}: a region starts at position {} (1-based), past the last bin's end at {}", label,
          excerpt(bins.name), region.start + 1, bins.end));
    }
    into.push_back({whole.input, cut(whole.track, bins, region)});
  }
}

void check_lengths(std::span<const Series> all, std::span<const std::string> files, std::uint64_t window,
                   const WarningHandler& warn) {
  const auto is_short = [&](const Series& series) { return series.track.values.size() < window; };
  const auto first = std::ranges::find_if(all, is_short);
  if (first == all.end()) return;
  const Track& track = first->track;
  const std::string message =
      fmt::format("{}: line {}: the window of {} is longer than the {}{}", input_label(files[first->input]),
                  track.last_line, window, counted(track.values.size(), "value"),
                  track.bins ? " of " + excerpt(track.bins->name) : "");
  if (std::ranges::all_of(all, is_short)) throw Error(message);
  warn(message + "; none that short is scored");
}

}  // namespace

std::vector<Series> read_series(std::span<const std::string> files, const TrackOptions& options,
                                RegionSelection selection, std::uint64_t window) {
  std::vector<Series> all;
  for (std::size_t input = 0; input < files.size(); ++input) {
    for (Track& track : read_tracks(files[input], options)) {
      Series whole{input, std::move(track)};
      if (selection.selects_all()) {
        all.push_back(std::move(whole));
      } else {
        add_regions(whole, input_label(files[input]), selection, all);
      }
    }
  }
  selection.check_all_found(files);
  check_lengths(all, files, window, options.warn);
  return all;
}

}  // namespace dnaperiod::series
