// One row of `periods`, for the table, the report and the C API. docs/periods.md defines the columns.
#pragma once

#include <cstdint>
#include <optional>

#include "io/write/columns.hpp"
#include "periods/region_counter.hpp"

namespace dnaperiod {

struct PeriodsSettings {
  bool is_classic = false;
  std::uint32_t min_period = 1;
  std::uint32_t max_period = kDefaultMaxPeriod;
  std::uint32_t min_equal = KernelSettings{}.min_equal;

  /// What the kernels must count for a row, and perhaps for a histogram beside it.
  KernelSettings kernels(bool keeps_histogram = false) const;
  /// The longest period that a row can have.
  std::uint32_t longest_period() const;
};

struct PeriodsRow {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  std::uint64_t valid_bases = 0;
  double gc = kMissing;
  std::optional<std::uint32_t> period;
  std::optional<std::uint32_t> monomer;
  double strength = kMissing;
  double score = kMissing;
  TopPeriods top_periods{};
  double repeat_tile_fraction = kMissing;
  std::uint64_t longest_tile_run = 0;
  double median_identity = kMissing;
  double max_identity = kMissing;
  std::optional<std::uint64_t> max_identity_pos;
  double min_identity = kMissing;
  std::optional<std::uint64_t> min_identity_pos;
  double confidence = kMissing;
  std::uint64_t period_bases = 0;
  std::optional<std::uint64_t> period_start;
  std::optional<std::uint64_t> period_end;
};

inline constexpr std::tuple kPeriodsColumns{
    DNAPERIOD_COLUMN(start),
    DNAPERIOD_COLUMN(end),
    DNAPERIOD_COLUMN(valid_bases),
    DNAPERIOD_COLUMN(gc),
    DNAPERIOD_COLUMN(period),
    DNAPERIOD_COLUMN(monomer),
    DNAPERIOD_COLUMN(strength),
    DNAPERIOD_COLUMN(score, kOneDecimal),
    DNAPERIOD_COLUMN(top_periods),
    DNAPERIOD_COLUMN(repeat_tile_fraction),
    DNAPERIOD_COLUMN(longest_tile_run),
    DNAPERIOD_COLUMN(median_identity),
    DNAPERIOD_COLUMN(max_identity),
    DNAPERIOD_COLUMN(max_identity_pos),
    DNAPERIOD_COLUMN(min_identity),
    DNAPERIOD_COLUMN(min_identity_pos),
    DNAPERIOD_COLUMN(confidence),
    DNAPERIOD_COLUMN(period_bases),
    DNAPERIOD_COLUMN(period_start),
    DNAPERIOD_COLUMN(period_end),
};

PeriodsRow periods_row(Interval region, const RegionCounts& counts, const PeriodsSettings& settings,
                       PeriodCaller& caller);

}  // namespace dnaperiod
