#pragma once

#include <cstdint>
#include <memory>

#include "io/write/table.hpp"
#include "periods/region_counter.hpp"

namespace dnaperiod {

/// Writes the table of `histogram`: one row for each lag of each region.
class HistogramTable final : public RegionCounter {
 public:
  /// Throws Error if the output cannot be opened.
  HistogramTable(GpuPolicy& gpu, std::uint32_t min_lag, std::uint32_t max_lag, const TableOptions& options);

  std::unique_ptr<Job> make_job(const PieceBatch& batch) override;

  Output& file() { return table_.file(); }

 private:
  class RowJob;

  std::uint32_t min_lag_;
  Table table_;
};

}  // namespace dnaperiod
