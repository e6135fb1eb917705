#pragma once

#include <algorithm>
#include <cstdint>

#include "arrays/platform.hpp"

namespace dnaperiod::arrays {

/// Positions from `start` up to `end`.
struct Range {
  Position start = 0;
  Position end = 0;

  PORTABLE Position length() const { return end - start; }
  PORTABLE Position middle() const { return start + length() / 2; }
  PORTABLE Range shifted(Position by) const { return {start + by, end + by}; }
  PORTABLE Range widened(Position by) const { return {start - by, end + by}; }
  /// What lies in both. Its length is negative if they are apart.
  PORTABLE Range within(const Range& other) const {
    return {std::max(start, other.start), std::min(end, other.end)};
  }
  /// Both, and what lies between them.
  PORTABLE Range joined(const Range& other) const {
    return {std::min(start, other.start), std::max(end, other.end)};
  }
  /// The same bases on the other strand, whose positions are negative.
  PORTABLE Range flipped() const { return {-end, -start}; }

  friend bool operator==(const Range&, const Range&) = default;
};

/// value * times / over. The product need not fit, as it often would not on the GPU.
PORTABLE_ONCE inline Position scaled(Position value, Position times, Position over) {
  return static_cast<Position>(std::int64_t{value} * times / over);
}

/// A place in a ring of `period` positions.
PORTABLE_ONCE inline Position wrapped(Position phase, Position period) {
  const Position rest = phase % period;
  return rest < 0 ? rest + period : rest;
}

}  // namespace dnaperiod::arrays
