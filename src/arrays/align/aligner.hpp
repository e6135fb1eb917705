#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "arrays/align/follower.hpp"

namespace dnaperiod::arrays {

/// Follows a unit outwards from one place, and across long gaps, for as long as it gains over the rival
/// costs.
class Aligner {
 public:
  /// All that it was followed through, at the first `grades` grades. The fit has no gain until it is trimmed.
  PORTABLE Fit explore(const Strand& strand, const Draft& draft, std::size_t grades);

  /// The same, trimmed.
  PORTABLE Fit align(const Strand& strand, const Draft& draft, std::size_t grades) {
    Fit fit = explore(strand, draft, grades);
    fit.trim(grades);
    return fit;
  }

 private:
  /// The part of a fit on one side of its origin.
  struct Side {
    Strand strand;
    Track& ahead;
    Track& behind;  ///< for the other strand
    Run& run;
  };

  PORTABLE Position poor_rate(const Run& run) const {
    return run.is_surprised ? follower_.usual_edits() : kHopeless;
  }
  PORTABLE std::optional<Step> find_bridge(const Side& side, Anchor junction, Position reach);
  PORTABLE void extend(const Side& side, Position array_start);

  std::array<Track, 2> tracks_;
  Follower follower_;
  Run left_;
  Run right_;
  Run forth_;  ///< from the anchor of a bridge
  Run back_;   ///< from there towards the junction
};

}  // namespace dnaperiod::arrays
