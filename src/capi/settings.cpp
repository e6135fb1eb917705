#include "capi/settings.hpp"

#include <algorithm>
#include <array>

#include "capi/sized.hpp"
#include "pipeline/processors.hpp"

namespace dnaperiod::api {
namespace {

void check(const dnaperiod_options& options) {
  require(options.backend <= DNAPERIOD_BACKEND_CUDA, "backend is no DNAPERIOD_BACKEND_ value");
  require(options.threads <= kMaxThreads, "threads is over 4096");
  require(options.method <= DNAPERIOD_METHOD_CLASSIC, "method is no DNAPERIOD_METHOD_ value");
  require(options.max_period >= 1 && options.max_period <= kMaxPeriodLimit,
          "max_period is not from 1 to 1,000,000");
  require(options.min_period >= 1 && options.min_period <= options.max_period,
          "min_period is not from 1 to max_period");
  require(options.min_identity >= 0 && options.min_identity <= 1, "min_identity is not from 0 to 1");
  require(options.window <= kMaxWindowLength, "window is not under 2^62");
  require(options.step <= kMaxWindowLength, "step is not under 2^62");
  require(options.step == 0 || options.window != 0, "step needs a window");
  require(options.keep <= (DNAPERIOD_KEEP_HISTOGRAM | DNAPERIOD_KEEP_TILES), "keep holds an unknown flag");
}

}  // namespace

Settings::Settings(const dnaperiod_options& given) {
  const dnaperiod_options options =
      in_this_release(&given, kDefaultOptions, DNAPERIOD_SIZE_TO(dnaperiod_options, keep));
  check(options);
  periods = {.is_classic = options.method == DNAPERIOD_METHOD_CLASSIC,
             .min_period = options.min_period,
             .max_period = options.max_period,
             .min_equal = equal_bases_for(options.min_identity)};
  keep_histogram = (options.keep & DNAPERIOD_KEEP_HISTOGRAM) != 0;
  keep_tiles = (options.keep & DNAPERIOD_KEEP_TILES) != 0;

  kernels = periods.kernels(keep_histogram);
  if (keep_histogram) kernels.max_lag = std::max(kernels.max_lag, options.max_period);
  layout.window = options.window;
  layout.step = options.step == 0 ? options.window : options.step;
  backend = std::array{BackendChoice::kAuto, BackendChoice::kCpu, BackendChoice::kCuda}[options.backend];
  threads = options.threads;
}

}  // namespace dnaperiod::api
