#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <string>
#include <vector>

namespace dnaperiod {

/// An end that lies past every record.
inline constexpr std::uint64_t kOpenEnd = std::numeric_limits<std::int64_t>::max();

/// Positions on a record: 0-based, half-open, start <= end <= kOpenEnd.
struct Interval {
  std::uint64_t start = 0;
  std::uint64_t end = kOpenEnd;

  std::uint64_t length() const { return end - start; }

  friend bool operator==(const Interval&, const Interval&) = default;
};

/// The intervals that the user asked for, by record name. They are in any order, and may overlap or repeat.
using IntervalsByName = std::map<std::string, std::vector<Interval>, std::less<>>;

}  // namespace dnaperiod
