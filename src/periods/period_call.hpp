#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace dnaperiod {

/// Up to five periods, best first, padded with zeros.
using TopPeriods = std::array<std::uint32_t, 5>;

/// The estimated columns of one row. A zero or an empty value prints as NA.
struct PeriodCall {
  TopPeriods top_periods{};
  std::uint32_t monomer = 0;
  std::optional<double> strength;
  std::optional<double> score;

  std::uint32_t period() const { return top_periods[0]; }
};

}  // namespace dnaperiod
