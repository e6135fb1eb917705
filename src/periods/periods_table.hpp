#pragma once

#include <memory>

#include "io/write/table.hpp"
#include "periods/row.hpp"
#include "periods/totals.hpp"

namespace dnaperiod {

/// Writes the table of `periods`.
class PeriodsTable final : public RegionCounter {
 public:
  /// Throws Error if the output cannot be opened.
  PeriodsTable(GpuPolicy& gpu, const PeriodsSettings& settings, const TableOptions& options,
               bool wants_totals);

  std::unique_ptr<Job> make_job(const PieceBatch& batch) override;

  Output& file() { return table_.file(); }
  const PeriodTotals& totals() const { return totals_; }

 private:
  class RowJob;

  PeriodsSettings settings_;
  bool wants_totals_;
  Table table_;
  PeriodTotals totals_;
};

}  // namespace dnaperiod
