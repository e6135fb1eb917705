// All that the report's page shows. No part of it grows with the input.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "arrays/row.hpp"
#include "periods/row.hpp"
#include "periods/totals.hpp"
#include "report/array_figure.hpp"
#include "report/lag_curve.hpp"
#include "report/position_map.hpp"
#include "spectrum/analysis.hpp"

namespace dnaperiod::report {

/// One region in the table.
struct Row {
  std::uint64_t number = 0;  ///< its place in the input, from 1
  std::size_t input = 0;
  std::string name;
  PeriodsRow periods;
  Amount arrays;

  std::uint64_t length() const { return periods.end - periods.start; }
};

struct Spectrum {
  spectrum::Row codon{};
  spectrum::Row helical{};
  std::vector<spectrum::Row> curve;
  double significant_power = 0;  ///< that of a p-value of 0.05
};

/// The figures of one region.
struct Portrait {
  Row row;
  LagCurve histogram;
  PositionMap positions;
  std::vector<TandemArray> arrays;        ///< the longest, longest first
  std::vector<ArrayFigure> large_arrays;  ///< of the first of those
  units::IdentityMap map;
  Spectrum spectrum;
};

struct Settings {
  PeriodsSettings periods;
  std::size_t portraits = 0;

  ArraySettings arrays() const {
    return {periods.min_period, std::max(periods.max_period, kDefaultMaxArrayPeriod)};
  }
};

struct Report {
  Settings settings;
  PeriodTotals regions;
  PeriodTotals arrays;
  Spectrum pooled;
  std::vector<Row> rows;            ///< the top regions, best first
  std::vector<Portrait> portraits;  ///< of the first of those
  units::IdentityMap pair_map;      ///< the first of them against the second
};

}  // namespace dnaperiod::report
