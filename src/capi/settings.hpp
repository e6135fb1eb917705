// From the caller's options, which may be those of an earlier or a later release, to the engine's.
#pragma once

#include "dnaperiod.h"
#include "periods/period_method.hpp"
#include "pipeline/engine.hpp"

namespace dnaperiod::api {

inline constexpr dnaperiod_options kDefaultOptions{
    .size = sizeof(dnaperiod_options),
    .backend = DNAPERIOD_BACKEND_AUTO,
    .threads = 0,
    .method = DNAPERIOD_METHOD_ROBUST,
    .min_period = PeriodMethod{}.min_period,
    .max_period = PeriodMethod{}.max_period,
    .min_identity = PeriodMethod{}.min_equal / double{kTileLength},
    .window = 0,
    .step = 0,
    .keep = 0};

struct Settings {
  /// Reads `given.size` bytes. Throws Refusal.
  explicit Settings(const dnaperiod_options& given);

  PeriodMethod method;
  bool keep_histogram;
  bool keep_tiles;
  EngineOptions engine;  ///< 0 threads stand for all that may be used
};

}  // namespace dnaperiod::api
