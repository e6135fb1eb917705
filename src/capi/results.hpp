// From a region's counts to the row that the caller reads.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "capi/settings.hpp"
#include "dnaperiod.h"
#include "pipeline/region_handler.hpp"

namespace dnaperiod::api {

struct Histogram {
  LagCounts lags;
  std::vector<float> excess;
};

struct Row {
  dnaperiod_row fields;
  std::shared_ptr<const Histogram> histogram;  ///< null unless it is kept
};

/// The rows of one call, and what their pointers lead to.
struct Rows {
  std::vector<Row> list;
  std::vector<std::uint8_t> tile_equal;  ///< of all rows, one after the other
  std::vector<std::int32_t> tile_offset;

  /// Points each row at its tiles, if they are kept. It comes after the last delivery.
  void link_tiles();
};

/// A handler that appends to `rows`.
std::unique_ptr<RegionHandler> make_row_handler(const Settings& settings, Rows& rows);

}  // namespace dnaperiod::api

struct dnaperiod_results {
  dnaperiod::api::Rows rows;
  std::string backend;
};
