// What the two calls of `series` share.
#pragma once

#include "capi/call.hpp"
#include "capi/sized.hpp"
#include "series/series_run.hpp"

namespace dnaperiod::api {

inline constexpr dnaperiod_series_options kDefaultSeriesOptions{sizeof(dnaperiod_series_options), 0, 0, 0};

inline profile::RankingOptions ranking_of(std::uint64_t top, std::uint64_t quantiles) {
  require_range("top", top, 0, profile::kMaxTop);
  require(top == 0 || quantiles == 0, "top and quantiles give different tables; set one of them");
  return {top, quantiles != 0};
}

inline dnaperiod_series_options checked(const dnaperiod_series_options* given) {
  const auto options =
      in_this_release(given, kDefaultSeriesOptions, DNAPERIOD_SIZE_TO(dnaperiod_series_options, quantiles));
  require_range("window", options.window, series::kMinWindow, series::kMaxValues);
  return options;
}

inline std::unique_ptr<dnaperiod_table> series_table(const dnaperiod_context& context, Call& call,
                                                     std::span<const series::Values> all,
                                                     const dnaperiod_series_options& options) {
  const auto window = static_cast<std::uint32_t>(options.window);
  series::SeriesTable table(call.gpu, window, call.tables.options(),
                            ranking_of(options.top, options.quantiles));
  series::write_profiles(all, window, call.gpu, table,
                         [&](double share, double /*pairs*/) { context.report(share); });
  static_cast<void>(call.gpu.description());  // throws if a GPU was demanded in vain
  return call.tables.take();
}

}  // namespace dnaperiod::api
