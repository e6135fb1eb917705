#pragma once

#include <cstdint>
#include <span>

#include "arrays/letters.hpp"
#include "arrays/row.hpp"
#include "counts/cpu/cpu_backend.hpp"
#include "counts/cpu/pair_counter.hpp"
#include "periods/period_caller.hpp"

namespace dnaperiod::arrays {

/// Calls the period of an array as `dnaperiod periods` would. It serves one thread at a time.
class ArrayCaller {
 public:
  explicit ArrayCaller(const ArraySettings& settings)
      : min_period_(settings.min_period), max_period_(settings.max_period) {}

  /// `longest_lag` is the longest at which the array is known to repeat.
  PeriodCall call(std::span<const Word> sequence, Range array, Position longest_lag);

 private:
  std::uint32_t min_period_;
  std::uint32_t max_period_;
  cpu::CpuBackend backend_;
  cpu::PairCounter pair_counter_;
  LagCounts counts_;
  RepeatTiles votes_;
  PeriodCaller caller_;
};

}  // namespace dnaperiod::arrays
