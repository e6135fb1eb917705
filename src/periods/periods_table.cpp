#include "periods/periods_table.hpp"

namespace dnaperiod {

class PeriodsTable::RowJob final : public RegionJob {
 public:
  RowJob(PeriodsTable& owner, const PieceBatch& batch) : RegionJob(owner, batch), owner_(owner) {}

  void deliver(const PieceBatch& /*batch*/) override {
    owner_.table_.write(rows_);
    owner_.totals_.merge(totals_);
  }

 private:
  void take_region(const Piece& last, const RegionCounts& counts, PeriodCaller& caller) override {
    const PeriodsRow row = periods_row(last.region(), counts, owner_.settings_, caller);
    owner_.table_.add_row(rows_, last.input, last.name, row, kPeriodsColumns);
    if (!owner_.wants_totals_) return;
    totals_.add_call(last.region().length(), row.period.value_or(0), row.monomer.value_or(0));
    totals_.valid_bases += row.valid_bases;
    totals_.scored_tiles += counts.summary.scored_tiles;
    totals_.repeat_tiles += counts.summary.repeat_tiles(owner_.settings_.min_equal);
  }

  PeriodsTable& owner_;
  Rows rows_;
  PeriodTotals totals_;
};

PeriodsTable::PeriodsTable(GpuPolicy& gpu, const PeriodsSettings& settings, const TableOptions& options,
                           bool wants_totals)
    : RegionCounter(gpu, settings.kernels()),
      settings_(settings),
      wants_totals_(wants_totals),
      table_(options, headings<PeriodsRow>(kPeriodsColumns)) {}

std::unique_ptr<Job> PeriodsTable::make_job(const PieceBatch& batch) {
  return std::make_unique<RowJob>(*this, batch);
}

}  // namespace dnaperiod
