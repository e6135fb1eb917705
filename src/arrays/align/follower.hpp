// Follows a unit along the text, through substitutions and short gaps.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "arrays/align/unit_index.hpp"

namespace dnaperiod::arrays {

/// Edits in a thousand bases: at this rate a stretch is no part of any array.
inline constexpr Position kHopeless = 350;

/// A gap counts as one edit for each base, up to a few.
PORTABLE inline Position edits_in(Step step) { return std::min<Position>(step.size(), 4); }

/// A unit as one strand reads it.
struct Track {
  Ring ring;
  UnitIndex index;

  PORTABLE void assign(const Unit& unit) {
    ring.assign(unit);
    index.assign(ring);
  }
};

using Gains = std::array<Bits, kDraftGrades>;

/// A path from an anchor, along a strand.
struct Run {
  Path path;
  Anchor end{};
  Gains gains{};
  bool is_surprised = false;  ///< it ended where another phase fits better

  PORTABLE Bits gain() const { return std::ranges::max(gains); }
};

class Follower {
 public:
  /// Starts on a new unit, at the first `grades` grades.
  PORTABLE void start(Position period, std::size_t grades);

  /// Goes on until the gain has dropped, or the strand ends, or, if it `may_jump`, another phase fits better.
  PORTABLE void follow(const Strand& strand, Track& track, Anchor from, bool may_jump, Run& run);

  /// The edits in a thousand bases that are no surprise, after those of all runs of this unit.
  PORTABLE Position usual_edits() const;
  /// How far below its best a run may fall.
  PORTABLE Bits drop() const;

 private:
  PORTABLE bool glide(const Strand& strand, const Ring& ring, Watch& watch, Run& run);
  PORTABLE void take_trace(const Strand& strand, bool to_front, Run& run);
  PORTABLE bool fits_better_elsewhere(const Strand& strand, Track& track) const;

  Band band_;
  Position period_ = 0;
  std::size_t grades_ = 0;
  Position bases_ = 0;  ///< that have been aligned to this unit
  Position edits_ = 0;  ///< among them
};

}  // namespace dnaperiod::arrays
