#include "profile/profile_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "io/messages.hpp"

namespace dnaperiod::cli {
namespace {

using profile::Match;
using profile::Stretch;

constexpr auto kColumns = std::to_array<std::string_view>(
    {"name", "start", "end", "identity", "match_name", "match_start", "strand"});

TableOptions as_wanted(TableOptions table, bool is_bedgraph) {
  if (is_bedgraph) table.no_header = table.raw_names = true;
  return table;
}

}  // namespace

ProfileWriter::ProfileWriter(const CommonOptions& options, const profile::Settings& settings,
                             const DigestOptions& digest, bool is_bedgraph, profile::Dispatcher& dispatcher,
                             Console& console)
    : options_(options),
      settings_(settings),
      digest_(digest),
      is_bedgraph_(is_bedgraph),
      console_(console),
      ranking_(dispatcher),
      table_(as_wanted(options.table, is_bedgraph), digest.columns(kColumns), options.files,
             console.warning_handler()) {}

Delivery ProfileWriter::handle(std::vector<Stretch> stretches) {
  std::vector<Rows> formatted;
  if (!digest_.is_wanted()) {
    for (const Stretch& stretch : stretches) formatted.push_back(format_windows(stretch));
  }
  return [this, stretches = std::move(stretches), formatted = std::move(formatted)] {
    for (std::size_t i = 0; i < stretches.size(); ++i) {
      warn_if_too_short(stretches[i]);
      digest_.is_wanted() ? gather(stretches[i]) : table_.write(formatted[i]);
    }
  };
}

bool ProfileWriter::is_too_short(const Stretch& stretch) const {
  return stretch.is_last && stretch.region.end - stretch.region.start < settings_.window;
}

void ProfileWriter::warn_if_too_short(const Stretch& stretch) {
  if (!is_too_short(stretch) || std::exchange(warned_, true)) return;
  console_.warn(
      fmt::format("{}: record {}: the window of {} is longer than its {}; none that short is scored",
                  input_label(options_.files[stretch.input]), excerpt(stretch.name), settings_.window,
                  counted(stretch.region.end - stretch.region.start, "position")));
}

void ProfileWriter::add_window(Rows& rows, const Stretch& stretch, std::uint64_t window) const {
  const Match& match = stretch.matches[window];
  const std::uint64_t start = stretch.first + window * settings_.step;
  // The intervals of bedGraph may not overlap.
  const std::uint64_t length = is_bedgraph_ ? std::min(settings_.step, settings_.window) : settings_.window;
  table_.start_row(rows, stretch.input, stretch.name).number(start).number(start + length);
  if (!match.scored()) {
    rows.missing().missing().missing().missing();
    return;
  }
  rows.fraction(match.equal, settings_.window);
  if (is_bedgraph_) return;
  table_.add_name(rows, settings_.reference ? settings_.reference->name_of(match.record) : stretch.name)
      .number(match.start)
      .text(match.is_reverse ? "-" : "+");
}

Rows ProfileWriter::format_windows(const Stretch& stretch) const {
  Rows rows;
  if (is_too_short(stretch) && !is_bedgraph_) {
    table_.start_row(rows, stretch.input, stretch.name)
        .number(stretch.region.start)
        .number(stretch.region.end);
    rows.missing().missing().missing().missing().end_row();
  }
  for (std::uint64_t window = 0; window < stretch.count; ++window) {
    if (is_bedgraph_ && !stretch.matches[window].scored()) continue;
    add_window(rows, stretch, window);
    rows.end_row();
  }
  return rows;
}

void ProfileWriter::gather(const Stretch& stretch) {
  region_.matches.insert(region_.matches.end(), stretch.matches.begin(), stretch.matches.end());
  if (!stretch.is_last) return;
  region_.input = stretch.input;
  region_.name = stretch.name;
  region_.region = stretch.region;
  region_.first = stretch.region.start;
  Rows rows;
  digest_.quantiles ? add_quantiles(rows) : add_top(rows);
  table_.write(rows);
  region_.matches.clear();
}

void ProfileWriter::add_top(Rows& rows) {
  const auto window = static_cast<double>(settings_.window);
  std::vector<double> mismatches;
  for (const Match& match : region_.matches)
    mismatches.push_back(match.scored() ? window - match.equal : NAN);

  const auto overlapping = [this](std::uint64_t start) {
    const std::uint64_t offset = start - region_.first;
    const std::uint64_t from = offset - std::min(offset, settings_.window - 1);
    return profile::Range{static_cast<std::int64_t>(ceil_div(from, settings_.step)),
                          static_cast<std::int64_t>(ceil_div(offset + settings_.window, settings_.step))};
  };
  const auto overlaps = [&](std::uint64_t i) {
    return profile::Overlaps{overlapping(region_.first + i * settings_.step),
                             settings_.reference ? profile::Range{} : overlapping(region_.matches[i].start)};
  };
  add_top_rows(rows, ranking_.top(std::move(mismatches), digest_.top, overlaps),
               [&](std::uint64_t i) { add_window(rows, region_, i); });
}

void ProfileWriter::add_quantiles(Rows& rows) {
  const auto window = static_cast<double>(settings_.window);
  std::vector<double> identities;
  for (const Match& match : region_.matches)
    identities.push_back(match.scored() ? match.equal / window : NAN);
  table_.start_row(rows, region_.input, region_.name).number(region_.region.start).number(region_.region.end);
  end_quantile_row(rows, identities.size(), ranking_.quantiles(identities),
                   [&rows](double identity) { rows.fixed(identity, 4); });
}

}  // namespace dnaperiod::cli
