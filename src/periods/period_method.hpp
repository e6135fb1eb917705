// What the `periods` command and the C API both make of their options.
#pragma once

#include <cstdint>

#include "counts/backend.hpp"
#include "periods/period_caller.hpp"

namespace dnaperiod {

struct PeriodMethod {
  bool is_classic = false;
  std::uint32_t min_period = 1;
  std::uint32_t max_period = kDefaultMaxPeriod;
  std::uint32_t min_equal = KernelSettings{}.min_equal;

  /// What the kernels must count for call().
  KernelSettings kernels() const;

  /// The longest period that call() can give.
  std::uint32_t longest_period() const;

  /// The periods of a region of `length` positions.
  PeriodCall call(PeriodCaller& caller, const LagCounts& counts, const TileVotes& votes,
                  std::uint64_t length) const;
};

}  // namespace dnaperiod
