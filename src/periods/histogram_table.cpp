#include "periods/histogram_table.hpp"

#include <vector>

namespace dnaperiod {
namespace {

struct LagRow {
  std::uint64_t lag;
  std::uint64_t matches;
  std::uint64_t pairs;
  double excess;
};

constexpr std::tuple kLagColumns{DNAPERIOD_COLUMN(lag), DNAPERIOD_COLUMN(matches), DNAPERIOD_COLUMN(pairs),
                                 DNAPERIOD_COLUMN(excess)};

/// About the text of those four fields.
constexpr std::size_t kLagBytes = 40;

}  // namespace

class HistogramTable::RowJob final : public RegionJob {
 public:
  RowJob(HistogramTable& owner, const PieceBatch& batch) : RegionJob(owner, batch), owner_(owner) {}

  void deliver(const PieceBatch& /*batch*/) override {
    for (const auto& [place, lags] : regions_) owner_.table_.write_each(place, lags);
  }

 private:
  /// The fields that all rows of a region share are held once, as a name can be long.
  struct RegionRows {
    Rows place;
    Rows lags;
  };

  void take_region(const Piece& last, const RegionCounts& counts, PeriodCaller& caller) override {
    const Table& table = owner_.table_;
    auto& [place, lags] = regions_.emplace_back();
    table.start_row(place, last.input, last.name);
    table.add_fields(place, last.region(), kPlaceColumns);
    const std::span<const float> excess = caller.excess(counts.lags);
    for (std::size_t lag = owner_.min_lag_; lag <= counts.lags.max_lag(); ++lag) {
      table.add_fields(lags, LagRow{lag, counts.lags.matches[lag], counts.lags.pairs[lag], excess[lag]},
                       kLagColumns);
      lags.end_row();
    }
  }

  HistogramTable& owner_;
  std::vector<RegionRows> regions_;
};

HistogramTable::HistogramTable(GpuPolicy& gpu, std::uint32_t min_lag, std::uint32_t max_lag,
                               const TableOptions& options)
    : RegionCounter(gpu, {.max_lag = max_lag, .reach = 0}, kLagBytes),
      min_lag_(min_lag),
      table_(options, headings<Interval, LagRow>(kPlaceColumns, kLagColumns)) {}

std::unique_ptr<Job> HistogramTable::make_job(const PieceBatch& batch) {
  return std::make_unique<RowJob>(*this, batch);
}

}  // namespace dnaperiod
