// The rows of `monomers`, `units` and --variants, as docs/monomers.md and docs/units.md define them.
#pragma once

#include <cstdint>
#include <string_view>

#include "io/write/columns.hpp"
#include "units/decomposition.hpp"

namespace dnaperiod::units {

struct MonomerRow {
  std::uint64_t start;
  std::uint64_t end;
  std::uint64_t array;
  Name of_class;
  double identity;
  std::string_view strand;
};

struct UnitRow {
  std::uint64_t start;
  std::uint64_t end;
  std::uint64_t array;
  Name variant;
  std::uint32_t monomers;
  std::string_view strand;
};

struct VariantRow {
  std::uint64_t array;
  Name variant;
  std::uint32_t monomers;
  std::uint64_t count;
  double share;
  std::uint64_t length;
};

inline constexpr auto kMonomerColumns =
    std::tuple_cat(kPlaceColumns, std::tuple{DNAPERIOD_COLUMN(array),
                                             make_column(
                                                 "class", [](auto& row) -> auto& { return row.of_class; }),
                                             DNAPERIOD_COLUMN(identity), DNAPERIOD_COLUMN(strand)});
inline constexpr auto kUnitRowColumns =
    std::tuple_cat(kPlaceColumns, std::tuple{DNAPERIOD_COLUMN(array), DNAPERIOD_COLUMN(variant),
                                             DNAPERIOD_COLUMN(monomers), DNAPERIOD_COLUMN(strand)});
inline constexpr std::tuple kVariantColumns{DNAPERIOD_COLUMN(array),    DNAPERIOD_COLUMN(variant),
                                            DNAPERIOD_COLUMN(monomers), DNAPERIOD_COLUMN(count),
                                            DNAPERIOD_COLUMN(share),    DNAPERIOD_COLUMN(length)};

/// One array of a region, with the number that the output gives it.
struct NumberedArray {
  std::uint64_t number;
  const DecomposedArray& array;
  const ClassSet& set;
  bool opens_set;  ///< no earlier array has that set

  MonomerRow row(const Monomer& monomer) const {
    const MonomerClass& of_class = set.classes[monomer.of_class];
    return {monomer.place.start, monomer.place.end, number,
            {of_class.name},     monomer.identity,  strand_sign(array.is_reverse != of_class.is_reverse)};
  }
  UnitRow row(const HigherUnit& unit) const {
    const Variant& variant = set.variants[unit.variant];
    return {unit.place.start, unit.place.end,   number,
            {variant.name},   variant.monomers, strand_sign(array.is_reverse)};
  }
};

}  // namespace dnaperiod::units
