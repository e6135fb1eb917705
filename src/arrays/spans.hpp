#pragma once

#include <algorithm>
#include <vector>

#include "arrays/letters.hpp"

namespace dnaperiod::arrays {

/// An array goes on across an insertion of this length, if it has as much on both sides.
inline constexpr Position kMaxInsertion = 1000;

/// A stretch that is known to repeat in tandem: an array whose ends are rough, and whose unit is unknown.
struct Span {
  Range range;
  Position lag = 0;          ///< of the unit that explained most of it: the period, or often a multiple
  Position explained = 0;    ///< how much that was
  Position longest_lag = 0;  ///< the longest at which a good part of it repeats
};

/// Spans in order. One that overlaps another by more than chance would has copies in common with it, and the
/// two become one. So none contains another.
class SpanSet {
 public:
  void add(Span span);

  /// The first span that ends after `position`.
  std::vector<Span>::iterator after(Position position) {
    return std::ranges::partition_point(spans_, [&](const Span& span) { return span.range.end <= position; });
  }

  /// A span that contains `range`, or null.
  Span* around(Range range);

  /// Removes and returns the spans that end at or before `position`.
  std::vector<Span> take_until(Position position);

  const std::vector<Span>& spans() const { return spans_; }

 private:
  std::vector<Span> spans_;
};

}  // namespace dnaperiod::arrays
