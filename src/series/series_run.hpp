#pragma once

#include <functional>
#include <span>

#include "series/series_table.hpp"

namespace dnaperiod::series {

/// A series with its values, which need not be those of its track: the library's callers keep their own.
struct Values {
  const Series* series;
  std::span<const double> values;
};

std::vector<Values> values_of(std::span<const Series> all);

/// Computes and writes each profile. `report` gets the share of all pairs of windows that is done, and their
/// number.
void write_profiles(std::span<const Values> all, std::uint32_t window, GpuPolicy& gpu, SeriesTable& table,
                    const std::function<void(double, double)>& report);

}  // namespace dnaperiod::series
