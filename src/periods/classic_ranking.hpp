#pragma once

#include <cstdint>
#include <span>

#include "periods/period_call.hpp"

namespace dnaperiod {

/// The classic ranking reads the histogram up to this lag, whatever periods are asked for.
inline constexpr std::uint32_t kClassicMaxLag = 5999;

/// The five lags from `min_period` to `max_period` that stand highest over a straight trend line.
/// `matches` is indexed by lag, and reaches the smaller of kClassicMaxLag and length - 2.
TopPeriods classic_ranking(std::span<const std::uint64_t> matches, std::uint64_t length,
                           std::uint32_t min_period, std::uint32_t max_period);

}  // namespace dnaperiod
