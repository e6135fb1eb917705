// From a region's counts to the rows that the caller reads.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "capi/settings.hpp"
#include "dnaperiod.h"

namespace dnaperiod::api {

struct Histogram {
  LagCounts lags;
  std::vector<float> excess;
};

struct Row {
  dnaperiod_row fields;
  std::shared_ptr<const Histogram> histogram;  ///< null unless it is kept
};

}  // namespace dnaperiod::api

/// The rows of one call, and what their pointers lead to.
struct dnaperiod_results {
  std::vector<dnaperiod::api::Row> rows;
  std::vector<std::uint8_t> tile_equal;  ///< of all rows, one after the other
  std::vector<std::int32_t> tile_offset;
  std::string backend;
};

namespace dnaperiod::api {

class RowCollector final : public RegionCounter {
 public:
  /// The settings must outlive it.
  RowCollector(GpuPolicy& gpu, const Settings& settings)
      : RegionCounter(gpu, settings.kernels), settings_(settings) {}

  std::unique_ptr<Job> make_job(const PieceBatch& batch) override;

  /// The rows that have been delivered since the last call. Their sequences are numbered from 0.
  std::unique_ptr<dnaperiod_results> take();

 private:
  class RowJob;

  const Settings& settings_;
  dnaperiod_results results_;
};

}  // namespace dnaperiod::api
