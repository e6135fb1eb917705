// From a draft to a unit: the copies that align to it vote, and are aligned again.
#pragma once

#include <optional>

#include "arrays/align/aligner.hpp"

namespace dnaperiod::arrays {

/// A fit to the copies around a draft.
struct Sample {
  Fit fit;
  bool is_cut_short;  ///< the array may go on beyond them
};

struct Claim {
  Fit won;                   ///< where the unit beats its rivals
  std::optional<Fit> whole;  ///< that and more around it, if it has any
};

class Fitter {
 public:
  /// Empty if the draft shows no sign of a second copy.
  PORTABLE std::optional<Sample> sample(const Strand& strand, const Draft& draft);
  /// The fit to all of the sample's array.
  PORTABLE Claim complete(Sample sample);

  PORTABLE std::optional<Fit> fit(const Strand& strand, const Draft& draft) {
    std::optional<Sample> part = sample(strand, draft);
    return part ? std::optional(complete(std::move(*part)).won) : std::nullopt;
  }

 private:
  /// Aligns another unit, if there is one, inside that window, and keeps it if it does better.
  PORTABLE bool improve(Fit& fit, const std::optional<Draft>& other, Range window);

  Aligner aligner_;
};

}  // namespace dnaperiod::arrays
