#include "capi/results.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

namespace dnaperiod::api {
namespace {

// A column's value in the C struct, where a missing number is 0.
template <typename Value>
void set_field(Value& field, const Value& value) {
  field = value;
}

template <typename Value>
void set_field(Value& field, const std::optional<Value>& value) {
  field = value.value_or(0);
}

void set_field(std::span<std::uint32_t, TopPeriods{}.size()> field, const TopPeriods& periods) {
  std::ranges::copy(periods, field.begin());
}

std::shared_ptr<const Histogram> keep_histogram(const LagCounts& lags, std::uint32_t max_period,
                                                PeriodCaller& caller, dnaperiod_row& row) {
  auto kept = std::make_shared<Histogram>();
  // The classic method may have counted further than was asked.
  row.max_lag = std::min<std::uint64_t>(lags.max_lag(), max_period);
  kept->lags.matches.assign(lags.matches.data(), lags.matches.data() + row.max_lag + 1);
  kept->lags.pairs.assign(lags.pairs.data(), lags.pairs.data() + row.max_lag + 1);
  const std::span<const float> excess = caller.excess(kept->lags);
  kept->excess.assign(excess.begin(), excess.end());
  row.matches = kept->lags.matches.data();
  row.pairs = kept->lags.pairs.data();
  row.excess = kept->excess.data();
  return kept;
}

}  // namespace

class RowCollector::RowJob final : public RegionJob {
 public:
  RowJob(RowCollector& collector, const PieceBatch& batch)
      : RegionJob(collector, batch), settings_(collector.settings_), all_(collector.results_) {}

  void deliver(const PieceBatch& /*batch*/) override {
    std::ranges::move(rows_, std::back_inserter(all_.rows));
    for (const TileMatch tile : tiles_) {
      all_.tile_equal.push_back(static_cast<std::uint8_t>(tile.equal));
      all_.tile_offset.push_back(tile.offset);
    }
  }

 private:
  void take_tiles(std::span<const TileMatch> tiles) override {
    if (settings_.keep_tiles) tiles_.insert(tiles_.end(), tiles.begin(), tiles.end());
  }

  void take_region(const Piece& last, const RegionCounts& counts, PeriodCaller& caller) override {
    const PeriodsRow row = periods_row(last.region(), counts, settings_.periods, caller);
    Row& kept = rows_.emplace_back();
    kept.fields.size = sizeof kept.fields;
    kept.fields.sequence = last.record;
    for_each_column(kPeriodsColumns,
                    [&](const auto& column) { set_field(column.field(kept.fields), column.field(row)); });
    if (settings_.keep_histogram)
      kept.histogram = keep_histogram(counts.lags, settings_.periods.max_period, caller, kept.fields);
  }

  const Settings& settings_;
  dnaperiod_results& all_;
  std::vector<Row> rows_;
  std::vector<TileMatch> tiles_;
};

std::unique_ptr<Job> RowCollector::make_job(const PieceBatch& batch) {
  return std::make_unique<RowJob>(*this, batch);
}

std::unique_ptr<dnaperiod_results> RowCollector::take() {
  auto results = std::make_unique<dnaperiod_results>(std::exchange(results_, {}));
  // Records are numbered through all calls, and each has a row.
  const std::uint64_t first_record = results->rows.empty() ? 0 : results->rows.front().fields.sequence;
  std::size_t first_tile = 0;
  for (Row& row : results->rows) {
    dnaperiod_row& fields = row.fields;
    fields.sequence -= first_record;
    if (settings_.keep_tiles) fields.tiles = (fields.end - fields.start) / kTileLength;
    if (fields.tiles == 0) continue;
    fields.tile_equal = &results->tile_equal[first_tile];
    fields.tile_offset = &results->tile_offset[first_tile];
    first_tile += fields.tiles;
  }
  return results;
}

}  // namespace dnaperiod::api
