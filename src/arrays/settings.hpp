#pragma once

#include <cstdint>

namespace dnaperiod {

/// Several human arrays have units of tens of kilobases.
inline constexpr std::uint32_t kDefaultMaxArrayPeriod = 50'000;

/// Nothing shorter is reported, or counted.
inline constexpr std::uint64_t kShortestArray = 10;

/// All but `max_period` are filters, which change no other row. They judge a number as it is printed.
struct ArraySettings {
  std::uint32_t min_period = 1;
  std::uint32_t max_period = kDefaultMaxArrayPeriod;
  std::uint64_t min_length = 100;
  double min_copies = 0;
  double min_identity = 0;
  double min_score = 0;
};

}  // namespace dnaperiod
