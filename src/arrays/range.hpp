#pragma once

#include <algorithm>
#include <cstdint>

namespace dnaperiod::arrays {

/// A position or a length. It is signed, since most of the arithmetic here takes differences.
using Position = std::int64_t;

/// Positions from `start` up to `end`.
struct Range {
  Position start = 0;
  Position end = 0;

  Position length() const { return end - start; }
  Position middle() const { return start + length() / 2; }
  Range shifted(Position by) const { return {start + by, end + by}; }
  Range widened(Position by) const { return {start - by, end + by}; }
  /// What lies in both. Its length is negative if they are apart.
  Range within(const Range& other) const { return {std::max(start, other.start), std::min(end, other.end)}; }
  /// Both, and what lies between them.
  Range joined(const Range& other) const { return {std::min(start, other.start), std::max(end, other.end)}; }
  /// The same bases on the other strand, whose positions are negative.
  Range flipped() const { return {-end, -start}; }

  friend bool operator==(const Range&, const Range&) = default;
};

/// A place in a ring of `period` positions.
inline Position wrapped(Position phase, Position period) {
  const Position rest = phase % period;
  return rest < 0 ? rest + period : rest;
}

}  // namespace dnaperiod::arrays
