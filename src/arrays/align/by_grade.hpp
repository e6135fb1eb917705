#pragma once

#include <cstddef>

#include "arrays/model.hpp"

namespace dnaperiod::arrays {

static_assert(kDraftGrades % kBundleSize == 0);
inline constexpr std::size_t kBundles = kDraftGrades / kBundleSize;

PORTABLE inline Bundle each(Bits value) {
  return bundle_of([value](std::size_t /*i*/) { return value; });
}
PORTABLE inline Bundle greater(Bundle a, Bundle b) { return a > b ? a : b; }
PORTABLE inline Bundle lesser(Bundle a, Bundle b) { return a < b ? a : b; }

/// What `of` gives for the grades of that bundle.
template <typename Of>
PORTABLE Bundle for_grades(std::size_t bundle, const Of& of) {
  return bundle_of([&](std::size_t i) { return of(kGrades[kBundleSize * bundle + i]); });
}

/// Calls visit(bundle) for each, without a loop.
template <typename Visit, std::size_t kFirst = 0>
PORTABLE void for_each_bundle(const Visit& visit) {
  visit(kFirst);
  if constexpr (kFirst + 1 < kBundles) for_each_bundle<Visit, kFirst + 1>(visit);
}

struct ByGrade {
  Bundle bundles[kBundles]{};

  PORTABLE Bits at(std::size_t grade) const {
    return cost_at(bundles[grade / kBundleSize], grade % kBundleSize);
  }
};

}  // namespace dnaperiod::arrays
