// What a page shows of one large array: its variants along it, and how alike its parts are.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "units/decomposition.hpp"

namespace dnaperiod::report {

/// An array of this length is worth figures of its own.
inline constexpr std::uint64_t kLargeArray = 10'000;

struct ArrayFigure {
  struct Variant {
    std::string name;
    std::uint32_t colour;  ///< as in the BED output
    std::uint64_t count;
  };
  /// Some units in a row.
  struct Bar {
    Interval place;
    std::vector<std::uint32_t> counts;  ///< of each of the variants, and last of all others
  };

  TandemArray array;
  bool has_order = false;
  std::vector<Variant> variants;  ///< the commonest; none if the array was not taken apart
  std::vector<Bar> bars;
  units::IdentityMap map;
};

ArrayFigure array_figure(const TandemArray& array, const units::DecomposedArray& parts,
                         const units::ClassSet& set);

}  // namespace dnaperiod::report
