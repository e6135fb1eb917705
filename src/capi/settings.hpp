// From the caller's options, which may be those of an earlier or a later release, to the pipeline's.
#pragma once

#include "dnaperiod.h"
#include "periods/row.hpp"
#include "pipeline/region_cutter.hpp"

namespace dnaperiod::api {

inline constexpr dnaperiod_options kDefaultOptions{
    .size = sizeof(dnaperiod_options),
    .backend = DNAPERIOD_BACKEND_AUTO,
    .threads = 0,
    .method = DNAPERIOD_METHOD_ROBUST,
    .min_period = PeriodsSettings{}.min_period,
    .max_period = PeriodsSettings{}.max_period,
    .min_identity = PeriodsSettings{}.min_equal / double{kTileLength},
    .window = 0,
    .step = 0,
    .keep = 0};

struct Settings {
  /// Reads `given.size` bytes. Throws StatusError.
  explicit Settings(const dnaperiod_options& given);

  PeriodsSettings periods;
  bool keep_histogram;
  bool keep_tiles;
  KernelSettings kernels;
  RegionLayout layout;
  BackendChoice backend;
  unsigned threads;  ///< 0 stands for all that may be used
};

}  // namespace dnaperiod::api
