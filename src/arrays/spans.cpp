#include "arrays/spans.hpp"

namespace dnaperiod::arrays {
namespace {

/// A lenient alignment does not run this far into an unrelated neighbour.
constexpr Position kSureOverlap = 128;

bool share_copies(const Range& a, const Range& b) {
  const Position overlap = std::min(a.end, b.end) - std::max(a.start, b.start);
  return overlap >= std::min({kSureOverlap, a.length() / 2, b.length() / 2});
}

Span joined(const Span& a, const Span& b) {
  Span both = a.explained >= b.explained ? a : b;
  both.range = {std::min(a.range.start, b.range.start), std::max(a.range.end, b.range.end)};
  both.longest_lag = std::max(a.longest_lag, b.longest_lag);
  return both;
}

}  // namespace

void SpanSet::add(Span span) {
  for (auto other = after(span.range.start); other != spans_.end() && other->range.start < span.range.end;) {
    if (share_copies(other->range, span.range)) {
      span = joined(*other, span);
      other = spans_.erase(other);
    } else {
      ++other;
    }
  }
  spans_.insert(after(span.range.end), span);
}

Span* SpanSet::around(Range range) {
  const auto span = after(range.end - 1);
  return span != spans_.end() && span->range.contains(range) ? &*span : nullptr;
}

std::vector<Span> SpanSet::take_until(Position position) {
  const auto end = after(position);
  std::vector<Span> taken(spans_.begin(), end);
  spans_.erase(spans_.begin(), end);
  return taken;
}

}  // namespace dnaperiod::arrays
