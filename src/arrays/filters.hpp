// Whether the user's filters keep an array, apart from its length.
#pragma once

#include <cmath>
#include <cstddef>

#include "arrays/platform.hpp"
#include "arrays/settings.hpp"

namespace dnaperiod::arrays {

/// Whether a value reaches a limit once it is rounded to so many parts of one, as it is printed.
PORTABLE inline bool reaches(double value, double limit, double parts) {
  return std::nearbyint(value * parts) / parts >= limit;
}

PORTABLE inline bool keeps(const ArraySettings& settings, std::size_t period, double copies, double score) {
  return period >= settings.min_period && reaches(copies, settings.min_copies, 10) &&
         reaches(score, settings.min_score, 10);
}

PORTABLE inline bool keeps_identity(const ArraySettings& settings, double identity) {
  return reaches(identity, settings.min_identity, 10'000);
}

}  // namespace dnaperiod::arrays
