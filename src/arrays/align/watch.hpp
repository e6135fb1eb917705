#pragma once

#include <algorithm>
#include <cstddef>

#include "arrays/align/by_grade.hpp"

namespace dnaperiod::arrays {

/// Decides when a run ends, from the penalties of its stretches. A substitution has a penalty of 2, and each
/// base of a gap 3.
class Watch {
 public:
  static constexpr Position kSubstitution = 2;

  /// The run ends once it is `drop` below its best at each of the first `grades` grades.
  Watch(std::size_t grades, Bits drop) : drop_(static_cast<double>(drop)) {
    constexpr double kOutOfReach = -1e9;
    for (std::size_t g = grades; g < kGrades.size(); ++g) gains_.pairs[g / 2][g % 2] = kOutOfReach;
  }

  struct Verdict {
    bool is_better;  ///< a grade has a new best
    bool is_alive;   ///< one is still near its own
  };

  /// Takes more bases, with their rival cost.
  Verdict note(Bits rival, Position bases, Position penalty) {
    Pair most_ahead{-drop_, -drop_};
    for (std::size_t i = 0; i < kPairs; ++i) {
      const Pair each_base = pair_of(i, [](const Grade& grade) { return grade.match; });
      const Pair each_point =
          pair_of(i, [](const Grade& grade) { return (grade.edit - grade.match) / kSubstitution; });
      gains_.pairs[i] += both(rival) - both(bases) * each_base - both(penalty) * each_point;
      most_ahead = greater(most_ahead, gains_.pairs[i] - best_gains_.pairs[i]);
      best_gains_.pairs[i] = greater(best_gains_.pairs[i], gains_.pairs[i]);
    }
    const double ahead = std::max(most_ahead[0], most_ahead[1]);
    return {ahead > 0, ahead > -drop_};
  }

  const ByGrade& gains() const { return gains_; }
  const ByGrade& best_gains() const { return best_gains_; }

  /// A stretch with this much more penalty than a block usually has is a surprise; 0 if none is wanted.
  Position surprise_limit = 0;
  Position usual_penalty = 0;  ///< in sixteenths
  Position surprise = 0;

 private:
  double drop_;
  ByGrade gains_;
  ByGrade best_gains_;
};

}  // namespace dnaperiod::arrays
