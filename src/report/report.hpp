// All that the report's page shows. No part of it grows with the input.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "arrays/tandem_array.hpp"
#include "counts/lag_counts.hpp"
#include "periods/period_call.hpp"
#include "periods/period_tally.hpp"
#include "report/lag_curve.hpp"
#include "report/position_map.hpp"
#include "report/self_identity.hpp"
#include "sequence/interval.hpp"
#include "spectrum/periodogram.hpp"

namespace dnaperiod::report {

/// One region in the table.
struct Row {
  std::uint64_t number = 0;  ///< its place in the input, from 1
  std::size_t input = 0;
  std::string name;
  Interval interval;
  PeriodCall call;
  std::uint64_t valid_bases = 0;
  std::uint64_t gc_bases = 0;
  std::uint64_t scored_tiles = 0;
  std::uint64_t repeat_tiles = 0;
  Amount arrays;

  std::uint64_t length() const { return interval.end - interval.start; }
};

struct Spectrum {
  spectrum::Reading codon{};
  spectrum::Reading helical{};
  std::vector<spectrum::Reading> curve;
  double significant_power = 0;  ///< that of a p-value of 0.05
};

/// The figures of one region.
struct Portrait {
  Row row;
  LagCurve histogram;
  PositionMap positions;
  std::vector<TandemArray> arrays;  ///< the longest, longest first
  SelfIdentity self_identity;       ///< of the first of those
  Spectrum spectrum;
};

struct Settings {
  std::uint32_t min_period = 1;
  std::uint32_t max_period = kDefaultMaxPeriod;
  std::uint32_t min_equal = 0;
  std::size_t portraits = 0;

  ArraySettings arrays() const { return {min_period, std::max(max_period, kDefaultMaxArrayPeriod)}; }
};

struct Report {
  Settings settings;
  PeriodTally regions;
  PeriodTally arrays;
  Spectrum pooled;
  std::vector<Row> rows;            ///< the top regions, best first
  std::vector<Portrait> portraits;  ///< of the first of those
};

}  // namespace dnaperiod::report
