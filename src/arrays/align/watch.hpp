#pragma once

#include <cstddef>

#include "arrays/align/by_grade.hpp"

namespace dnaperiod::arrays {

/// Decides when a run ends, from the penalties of its stretches. A substitution has a penalty of 2, and each
/// base of a gap 3.
class Watch {
 public:
  static constexpr Position kSubstitution = 2;

  /// The run ends once it is `drop` below its best at each of the first `grades` grades.
  PORTABLE Watch(std::size_t grades, Bits drop) : floor_(each(-drop)) {
    constexpr Bits kOutOfReach = -1'000'000'000;
    for_each_bundle([&](std::size_t b) {
      gains_.bundles[b] =
          bundle_of([&](std::size_t i) { return kBundleSize * b + i < grades ? 0 : kOutOfReach; });
    });
  }

  struct Verdict {
    bool is_better;  ///< a grade has a new best
    bool is_alive;   ///< one is still near its own
  };

  /// Takes more bases, with their rival cost.
  PORTABLE Verdict note(Bits rival, Position bases, Position penalty) {
    Bundle most_ahead = floor_;
    for_each_bundle([&](std::size_t i) {
      const Bundle each_base = for_grades(i, [](const Grade& grade) { return grade.match; });
      const Bundle each_point =
          for_grades(i, [](const Grade& grade) { return (grade.edit - grade.match) / kSubstitution; });
      gains_.bundles[i] += each(rival) - each(bases) * each_base - each(penalty) * each_point;
      most_ahead = greater(most_ahead, gains_.bundles[i] - best_gains_.bundles[i]);
      best_gains_.bundles[i] = greater(best_gains_.bundles[i], gains_.bundles[i]);
    });
    const auto ahead = greatest(most_ahead);
    return {ahead > 0, ahead > greatest(floor_)};
  }

  PORTABLE const ByGrade& gains() const { return gains_; }
  PORTABLE const ByGrade& best_gains() const { return best_gains_; }

  /// A stretch with this much more penalty than a block usually has is a surprise; 0 if none is wanted.
  Position surprise_limit = 0;
  Position usual_penalty = 0;  ///< in sixteenths
  Position surprise = 0;

 private:
  Bundle floor_;
  ByGrade gains_;
  ByGrade best_gains_;
};

}  // namespace dnaperiod::arrays
