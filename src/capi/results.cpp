#include "capi/results.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace dnaperiod::api {
namespace {

constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

double fraction(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? kMissing : static_cast<double>(part) / static_cast<double>(whole);
}

void set_call(const PeriodCall& call, dnaperiod_row& row) {
  row.period = call.period();
  row.monomer = call.monomer;
  row.strength = call.strength.value_or(kMissing);
  row.score = call.score.value_or(kMissing);
  std::ranges::copy(call.top_periods, row.top_periods);
}

void set_summary(const Summary& summary, std::uint32_t min_equal, dnaperiod_row& row) {
  row.valid_bases = summary.valid_bases;
  row.gc = fraction(summary.gc_bases, summary.valid_bases);
  row.repeat_tile_fraction = fraction(summary.repeat_tiles(min_equal), summary.scored_tiles);
  row.longest_tile_run = summary.runs.longest * kTileLength;
  if (summary.scored_tiles == 0) {
    row.median_identity = row.max_identity = row.min_identity = kMissing;
    return;
  }
  row.median_identity = fraction(summary.median, kTileLength);
  row.max_identity = fraction(summary.best.equal, kTileLength);
  row.max_identity_pos = row.start + summary.best.tile * kTileLength;
  row.min_identity = fraction(summary.worst.equal, kTileLength);
  row.min_identity_pos = row.start + summary.worst.tile * kTileLength;
}

class RowMaker final : public RegionHandler {
 public:
  RowMaker(const Settings& settings, Rows& all) : settings_(settings), all_(all) {}

  void add_piece(const PieceView& piece) override {
    if (settings_.keep_tiles) tiles_.insert(tiles_.end(), piece.tiles.begin(), piece.tiles.end());
  }

  void add(const Region& region, const RegionCounts& counts) override {
    auto& [row, histogram] = rows_.emplace_back();
    row.size = sizeof row;
    row.start = region.interval.start;
    row.end = region.interval.end;
    set_call(settings_.method.call(caller_, counts.lags, counts.votes, region.length()), row);
    set_summary(counts.summary, settings_.method.min_equal, row);
    if (settings_.keep_histogram) histogram = keep_histogram(counts.lags, row);
  }

  Delivery finish() override {
    return [&all = all_, rows = std::move(rows_), tiles = std::move(tiles_)]() mutable {
      for (Row& row : rows) {
        // Every sequence has a row that starts at 0, and only one.
        if (!all.list.empty())
          row.fields.sequence = all.list.back().fields.sequence + (row.fields.start == 0 ? 1 : 0);
        all.list.push_back(std::move(row));
      }
      for (const TileMatch tile : tiles) {
        all.tile_equal.push_back(static_cast<std::uint8_t>(tile.equal));
        all.tile_offset.push_back(tile.offset);
      }
    };
  }

 private:
  std::shared_ptr<const Histogram> keep_histogram(const LagCounts& lags, dnaperiod_row& row) {
    auto kept = std::make_shared<Histogram>();
    // The classic method may have counted further than was asked.
    row.max_lag = std::min<std::uint64_t>(lags.max_lag(), settings_.method.max_period);
    kept->lags.matches.assign(lags.matches.data(), lags.matches.data() + row.max_lag + 1);
    kept->lags.pairs.assign(lags.pairs.data(), lags.pairs.data() + row.max_lag + 1);
    const std::span<const float> excess = caller_.excess(kept->lags);
    kept->excess.assign(excess.begin(), excess.end());
    row.matches = kept->lags.matches.data();
    row.pairs = kept->lags.pairs.data();
    row.excess = kept->excess.data();
    return kept;
  }

  const Settings& settings_;
  Rows& all_;
  PeriodCaller caller_;
  std::vector<Row> rows_;
  std::vector<TileMatch> tiles_;
};

}  // namespace

void Rows::link_tiles() {
  if (tile_equal.empty()) return;
  std::size_t first = 0;
  for (Row& row : list) {
    dnaperiod_row& fields = row.fields;
    fields.tiles = (fields.end - fields.start) / kTileLength;
    if (fields.tiles == 0) continue;
    fields.tile_equal = &tile_equal[first];
    fields.tile_offset = &tile_offset[first];
    first += fields.tiles;
  }
}

std::unique_ptr<RegionHandler> make_row_handler(const Settings& settings, Rows& rows) {
  return std::make_unique<RowMaker>(settings, rows);
}

}  // namespace dnaperiod::api
