// What it costs to describe sequence as edited copies of a unit. docs/array-method.md states the model.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "arrays/range.hpp"

namespace dnaperiod::arrays {

inline constexpr Bits kBit = 32;

/// -log2 of a chance, to the nearest step.
constexpr Bits cost_of(double chance) {
  // Each squaring brings out one more binary digit of the logarithm.
  Bits doubled = 0;
  double rest = 1 / chance;
  for (Bits digit = 2 * kBit; digit > 0; digit /= 2, rest *= rest) {
    for (; rest >= 2; doubled += digit) rest /= 2;
  }
  return (doubled + 1) / 2;
}

/// log2 of a positive number, to a tenth of a bit: the cost of naming one of so many.
PORTABLE inline Bits cost_of_one_in(std::int64_t count) {
  // NOLINTNEXTLINE(readability-redundant-casting): before GCC 13, it has its argument's type
  const auto whole = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(count) >> 1));
  return kBit * (whole - 1) + static_cast<Bits>(count * kBit >> whole);
}

/// What it costs to start an array, apart from the bases of its unit.
PORTABLE inline Bits opening_cost(Position period) { return 13 * kBit + cost_of_one_in(period); }

/// What it costs to end an array at a place that it would have run on from: a little for each base that is
/// cut off, on the shorter side. A satellite is thus not broken up by every stretch that has a unit of its
/// own. `extra` raises the limit, which is for a stretch deep inside a very long array.
PORTABLE inline Bits cut_cost(Range array, Position at, Bits extra = 0) {
  return std::clamp<Position>(std::min(at - array.start, array.end - at) * kBit / 8, 0, 7000 * kBit + extra);
}

/// At an insertion, it costs no more than this for each inserted base, which a tract of another motif can
/// pay.
inline constexpr Bits kCutAtInsertion = kBit * 3 / 8;

/// What each base costs more in a unit of that grade than in a shorter one that it competes with. A unit of
/// twice the length must thus have about one edit fewer in a hundred bases. Where its copies are nearly
/// identical, far less of a difference is clear, except from a microsatellite, which chance interrupts
/// regularly.
PORTABLE_ONCE inline Bits handicap(Position period, Position shorter, std::size_t grade) {
  const bool is_clear = grade <= 1 && shorter > 12;
  return std::max<Bits>(0, cost_of_one_in(period) - cost_of_one_in(shorter)) * (is_clear ? 2 : 5) /
         (2 * kBit);
}

/// The longest insertion that an array can hold.
inline constexpr Position kMaxInsertion = 1000;
/// A longer gap than this is more than the band can cross.
inline constexpr Position kShortGap = 8;
/// A shorter insertion can hold no array of its own.
inline constexpr Position kLeastTract = 17;
/// So many non-bases in a row end an array.
inline constexpr Position kMaxNonBases = 100;

/// The least length of an array, in tenths of its period.
inline constexpr Position kLeastTenthsOfCopies = 18;

/// The costs at one rate of errors. Each of the three substitutes, and a gap, is a quarter as likely as an
/// error.
struct Grade {
  Bits match;
  Bits edit;

  explicit constexpr Grade(double errors) : match(cost_of(1 - errors)), edit(cost_of(errors / 4)) {}
};

/// For each base of a gap after its first.
inline constexpr Bits kGapExtension = 2 * kBit;

/// The last grade is for drafts alone: two copies differ from each other more than from their unit.
PORTABLE_TABLE constexpr std::array<Grade, 6> kGrades{Grade(0.005), Grade(0.03), Grade(0.08),
                                                      Grade(0.15),  Grade(0.25), Grade(0.33)};
inline constexpr std::size_t kDraftGrades = kGrades.size();
inline constexpr std::size_t kUnitGrades = kGrades.size() - 1;

/// Leaving the unit, and picking it up again after `inserted` bases, which cost what they would outside. A
/// far jump costs more, or a long unit would serve as a dictionary for anything of its family.
PORTABLE_ONCE inline Bits jump_cost(Position inserted, Position deleted, Position period) {
  const Position slip = std::min(deleted, period - deleted);
  return std::min(opening_cost(period) + kBit * period,
                  10 * kBit + cost_of_one_in(period) + cost_of_one_in(inserted + 1) + slip * kBit / 4);
}

}  // namespace dnaperiod::arrays
