// What the tests of the period caller share: error rates, and a call on plain text.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "periods/period_caller.hpp"
#include "tests/support/analyse.hpp"
#include "tests/support/simulate.hpp"

namespace dnaperiod::testing {

inline constexpr Errors kAssembly{.substitutions = 0.02};
inline constexpr Errors kAccurateRead{.substitutions = 0.05, .indels = 0.01};
inline constexpr Errors kNoisyRead{.substitutions = 0.04, .indels = 0.06};

struct Limits {
  std::uint32_t max_period = kDefaultMaxPeriod;
  std::uint32_t min_period = 1;
};

inline PeriodCall call_with(PeriodCaller& caller, std::string_view letters, Limits limits = {}) {
  const Counts counts = count(letters, limits.max_period);
  RepeatTiles tiles;
  tiles.add(0, counts.tiles, PackedSequence(letters).words());
  return caller.call(counts.lags, tiles, letters.size(), limits.min_period);
}

inline PeriodCall call(std::string_view letters, Limits limits = {}) {
  PeriodCaller caller;
  return call_with(caller, letters, limits);
}

inline double strength(const PeriodCall& called) { return called.strength.value_or(-1); }

inline bool is_near(std::size_t called, std::size_t truth) {
  return 100 * (std::max(called, truth) - std::min(called, truth)) <= 3 * truth;
}

}  // namespace dnaperiod::testing
