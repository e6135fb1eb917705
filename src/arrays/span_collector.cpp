#include "arrays/span_collector.hpp"

#include <algorithm>
#include <utility>

namespace dnaperiod::arrays {
namespace {

/// The consensus fits better than a trial unit did, and may carry an end this much further.
constexpr Position kMargin = 256;

}  // namespace

std::vector<Candidate> SpanCollector::add(SearchedPiece piece, bool is_last) {
  for (Span& span : piece.spans) {
    span.range = span.range.shifted(held_.end);
    open_.add(span);
  }
  held_.end += static_cast<Position>(piece.own.size());
  pieces_.push_back(std::move(piece.own));

  // Spans of later pieces start no earlier than their context does.
  const Position closed = is_last ? held_.end : held_.end - context_;
  std::vector<Candidate> complete;
  for (const Span& span : open_.take_until(closed)) {
    if (2 * span.range.length() >= min_length_) complete.push_back(cut_out(span));
  }

  const Position needed =
      open_.spans().empty() ? closed : std::min(closed, open_.spans().front().range.start);
  while (!pieces_.empty()) {
    const Position end = held_.start + static_cast<Position>(pieces_.front().size());
    if (!is_last && end > needed - kMargin) break;
    held_.start = end;
    pieces_.pop_front();
  }
  if (is_last) held_ = {};
  return complete;
}

Candidate SpanCollector::cut_out(Span span) const {
  const Range wanted{std::max(held_.start, span.range.start - kMargin),
                     std::min(held_.end, span.range.end + kMargin)};
  std::vector<Word> words(words_for(wanted.length()));
  Position start = held_.start;
  for (const PackedSequence& piece : pieces_) {
    const Position end = start + static_cast<Position>(piece.size());
    const Range part{std::max(start, wanted.start), std::min(end, wanted.end)};
    if (part.length() > 0)
      copy_positions(piece.words(), part.start - start, part.length(), words, part.start - wanted.start);
    start = end;
  }
  span.range = span.range.shifted(-wanted.start);
  return {PackedSequence(std::move(words), wanted.length()), wanted.start, span};
}

}  // namespace dnaperiod::arrays
