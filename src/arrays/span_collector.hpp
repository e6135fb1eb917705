#pragma once

#include <deque>
#include <vector>

#include "arrays/span_search.hpp"

namespace dnaperiod::arrays {

/// A complete span with its sequence, and a little of what lies on either side.
struct Candidate {
  PackedSequence sequence;
  Position origin;  ///< where `sequence` starts in the region
  Span span;        ///< counted from there
};

/// Joins the spans of a region's pieces, and holds only the sequence of those that may still grow.
class SpanCollector {
 public:
  explicit SpanCollector(const ArraySettings& settings)
      : context_(SearchGrid(settings).context), min_length_(static_cast<Position>(settings.min_length)) {}

  /// Takes the next piece, and returns the candidates that it completes, in order. The piece after a region's
  /// last starts a new region.
  std::vector<Candidate> add(SearchedPiece piece, bool is_last);

  /// No later candidate of this region has sequence before this position.
  Position settled() const { return held_.start; }

 private:
  Candidate cut_out(Span span) const;

  Position context_;
  Position min_length_;
  SpanSet open_;
  std::deque<PackedSequence> pieces_;
  Range held_;  ///< where they lie in the region
};

}  // namespace dnaperiod::arrays
