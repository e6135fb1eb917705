#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "sequence/interval.hpp"

namespace dnaperiod {

/// Up to five periods, best first, padded with zeros.
using TopPeriods = std::array<std::uint32_t, 5>;

/// Where a region is made of tandem copies of a unit.
struct Stretches {
  std::uint64_t bases = 0;
  Interval longest{0, 0};  ///< from the region's start; empty if there is none
};

/// The estimated columns of one row. A zero or an empty value prints as NA.
struct PeriodCall {
  TopPeriods top_periods{};
  std::uint32_t monomer = 0;
  std::optional<double> strength;
  std::optional<double> score;
  std::optional<double> confidence;
  Stretches stretches{};

  std::uint32_t period() const { return top_periods[0]; }
};

}  // namespace dnaperiod
