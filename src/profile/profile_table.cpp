#include "profile/profile_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "io/messages.hpp"

namespace dnaperiod::profile {
namespace {

struct Row {
  std::uint64_t start;
  std::uint64_t end;
  double identity = kMissing;
  std::optional<Name> match_name{};
  std::optional<std::uint64_t> match_start{};
  std::optional<std::string_view> strand{};
};

constexpr auto kBedGraphColumns = std::tuple_cat(kPlaceColumns, std::tuple{DNAPERIOD_COLUMN(identity)});
constexpr auto kColumns = std::tuple_cat(
    kBedGraphColumns,
    std::tuple{DNAPERIOD_COLUMN(match_name), DNAPERIOD_COLUMN(match_start), DNAPERIOD_COLUMN(strand)});

TableOptions as_wanted(TableOptions table, bool is_bedgraph) {
  if (is_bedgraph) table.no_header = table.raw_names = true;
  return table;
}

}  // namespace

class ProfileTable::RowJob final : public ProfileJob {
 public:
  RowJob(ProfileTable& owner, const PieceBatch& batch) : ProfileJob(owner, batch), owner_(owner) {}

  void compute(const PieceBatch& batch) override {
    ProfileJob::compute(batch);
    if (owner_.ranked_.is_wanted()) return;
    for (std::size_t i = 0; i < windows_.size(); ++i) owner_.add_rows(rows_, batch.pieces()[i], windows_[i]);
  }

  void deliver(const PieceBatch& batch) override {
    for (std::size_t i = 0; i < windows_.size(); ++i) {
      owner_.warn_if_too_short(batch.pieces()[i]);
      if (owner_.ranked_.is_wanted()) owner_.rank(batch.pieces()[i], windows_[i]);
    }
    owner_.table_.write(rows_);
  }

 private:
  ProfileTable& owner_;
  Rows rows_;
};

ProfileTable::ProfileTable(GpuPolicy& gpu, Settings settings, const TableOptions& options,
                           const RankingOptions& ranked, bool is_bedgraph)
    : Profiler(gpu, std::move(settings)),
      options_(as_wanted(options, is_bedgraph)),
      ranked_(ranked),
      is_bedgraph_(is_bedgraph),
      ranking_(gpu),
      table_(options_, ranked.columns(headings<Row>(kColumns))) {}

std::unique_ptr<Job> ProfileTable::make_job(const PieceBatch& batch) {
  return std::make_unique<RowJob>(*this, batch);
}

bool ProfileTable::is_too_short(const Piece& piece) const {
  return piece.is_last && piece.region().length() < settings().window;
}

void ProfileTable::warn_if_too_short(const Piece& piece) {
  if (!is_too_short(piece) || std::exchange(warned_, true)) return;
  options_.warn(
      fmt::format("{}: record {}: the window of {} is longer than its {}; none that short is scored",
                  input_label(options_.inputs[piece.input]), excerpt(piece.name), settings().window,
                  counted(piece.region().length(), "position")));
}

void ProfileTable::start_row(Rows& rows, const Piece& piece, Interval place, const Match& match) const {
  Row row{place.start, place.end};
  if (match.scored()) {
    row.identity = fraction(match.equal, settings().window);
    row.match_name = Name{settings().reference ? settings().reference->name_of(match.record) : piece.name};
    row.match_start = match.start;
    row.strand = match.is_reverse ? "-" : "+";
  }
  table_.start_row(rows, piece.input, piece.name);
  is_bedgraph_ ? table_.add_fields(rows, row, kBedGraphColumns) : table_.add_fields(rows, row, kColumns);
}

void ProfileTable::start_row(Rows& rows, const Piece& piece, const Windows& windows, std::uint64_t i) const {
  const std::uint64_t start = windows.first + i * settings().step;
  // The intervals of bedGraph may not overlap.
  const std::uint64_t length =
      is_bedgraph_ ? std::min(settings().step, settings().window) : settings().window;
  start_row(rows, piece, {start, start + length}, windows.matches[i]);
}

void ProfileTable::add_rows(Rows& rows, const Piece& piece, const Windows& windows) const {
  if (is_too_short(piece) && !is_bedgraph_) {
    start_row(rows, piece, piece.region(), Match{});
    rows.end_row();
  }
  for (std::uint64_t i = 0; i < windows.matches.size(); ++i) {
    if (is_bedgraph_ && !windows.matches[i].scored()) continue;
    start_row(rows, piece, windows, i);
    rows.end_row();
  }
}

void ProfileTable::rank(const Piece& piece, const Windows& windows) {
  region_.matches.insert(region_.matches.end(), windows.matches.begin(), windows.matches.end());
  if (!piece.is_last) return;
  region_.first = piece.region_start;
  Rows rows;
  ranked_.quantiles ? add_quantiles(rows, piece) : add_top(rows, piece);
  table_.write(rows);
  region_.matches.clear();
}

void ProfileTable::add_top(Rows& rows, const Piece& last) {
  const std::uint64_t window = settings().window;
  const std::uint64_t step = settings().step;
  std::vector<double> mismatches;
  for (const Match& match : region_.matches)
    mismatches.push_back(match.scored() ? static_cast<double>(window - match.equal) : kMissing);
  const auto overlapping = [&](std::uint64_t start) {
    const std::uint64_t offset = start - region_.first;
    const std::uint64_t from = offset - std::min(offset, window - 1);
    return Range{static_cast<std::int64_t>(ceil_div(from, step)),
                 static_cast<std::int64_t>(ceil_div(offset + window, step))};
  };
  const auto overlaps = [&](std::uint64_t i) {
    return Overlaps{overlapping(region_.first + i * step),
                    settings().reference ? Range{} : overlapping(region_.matches[i].start)};
  };
  add_top_rows(table_, rows, ranking_.top(std::move(mismatches), ranked_.top, overlaps),
               [&](std::uint64_t i) { start_row(rows, last, region_, i); });
}

void ProfileTable::add_quantiles(Rows& rows, const Piece& last) {
  std::vector<double> identities;
  for (const Match& match : region_.matches)
    identities.push_back(match.scored() ? fraction(match.equal, settings().window) : kMissing);
  table_.start_row(rows, last.input, last.name);
  table_.add_fields(rows, last.region(), kPlaceColumns);
  end_quantile_row(table_, rows, ranking_.quantiles(identities), kFraction);
}

}  // namespace dnaperiod::profile
