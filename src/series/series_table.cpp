#include "series/series_table.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace dnaperiod::series {
namespace {

/// Plain numbers have no name, start or end.
struct Row {
  std::optional<std::string_view> name;
  std::optional<std::uint64_t> start;
  std::optional<std::uint64_t> end;
  std::optional<std::uint64_t> index;
  double distance = kMissing;
  std::optional<std::uint64_t> match_index;
};

constexpr Precision kDistancePrecision{std::chars_format::general, 9};
constexpr auto kColumns = std::tuple_cat(
    kPlaceColumns, std::tuple{DNAPERIOD_COLUMN(index), DNAPERIOD_COLUMN(distance, kDistancePrecision),
                              DNAPERIOD_COLUMN(match_index)});

/// Rows are written whenever they have grown to this.
constexpr std::size_t kFlushBytes = 1 << 16;

/// A row with the place of `count` values from `first`.
Row row_at(const Track& track, std::uint64_t first, std::uint64_t count) {
  Row row;
  if (!track.bins) return row;
  const Bins& bins = *track.bins;
  const std::uint64_t start = bins.start + first * bins.step;
  row.name = bins.name;
  row.start = start;
  row.end = std::min(count == 0 ? start : start + (count - 1) * bins.step + bins.width, bins.end);
  return row;
}

}  // namespace

SeriesTable::SeriesTable(GpuPolicy& gpu, std::uint32_t window, const TableOptions& options,
                         const profile::RankingOptions& ranked)
    : window_(window),
      ranked_(ranked),
      ranking_(gpu),
      table_(options, ranked.columns(headings<Row>(kColumns))) {}

void SeriesTable::write(const Series& series, const Profile& profile) {
  const Row whole = row_at(series.track, 0, series.track.values.size());
  if (ranked_.quantiles) {
    table_.start_row(rows_, series.input, whole.name);
    table_.add_fields(rows_, whole, kPlaceColumns);
    profile::end_quantile_row(table_, rows_, ranking_.quantiles(profile.distances), kDistancePrecision);
  } else if (ranked_.top != 0) {
    add_top(series, profile);
  } else if (profile.distances.empty()) {
    table_.add_row(rows_, series.input, whole.name, whole, kColumns);
  } else {
    add_windows(series, profile);
  }
  flush();
}

void SeriesTable::start_row(const Series& series, const Profile& profile, std::uint64_t i) {
  Row row = row_at(series.track, i, window_);
  row.index = i;
  row.distance = profile.distances[i];
  if (!std::isnan(row.distance)) row.match_index = profile.neighbours[i];
  table_.start_row(rows_, series.input, row.name);
  table_.add_fields(rows_, row, kColumns);
}

void SeriesTable::add_top(const Series& series, const Profile& profile) {
  const auto overlapping = [window = std::int64_t{window_}](std::uint64_t i) {
    return profile::Range{static_cast<std::int64_t>(i) - window + 1, static_cast<std::int64_t>(i) + window};
  };
  const auto overlaps = [&](std::uint64_t i) {
    return profile::Overlaps{overlapping(i), overlapping(profile.neighbours[i])};
  };
  profile::add_top_rows(table_, rows_, ranking_.top(profile.distances, ranked_.top, overlaps),
                        [&](std::uint64_t i) { start_row(series, profile, i); });
}

void SeriesTable::add_windows(const Series& series, const Profile& profile) {
  for (std::size_t i = 0; i < profile.distances.size(); ++i) {
    start_row(series, profile, i);
    rows_.end_row();
    if (rows_.bytes() >= kFlushBytes) flush();
  }
}

void SeriesTable::flush() { table_.write(std::exchange(rows_, {})); }

}  // namespace dnaperiod::series
