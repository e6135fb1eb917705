// One row of the band, for each instruction set. band.hpp explains the scores.
#if defined(DNAPERIOD_BAND_ROW) == defined(HWY_TARGET_TOGGLE)
#ifdef DNAPERIOD_BAND_ROW
#undef DNAPERIOD_BAND_ROW
#else
#define DNAPERIOD_BAND_ROW
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "arrays/align/band.hpp"

HWY_BEFORE_NAMESPACE();
namespace dnaperiod::arrays::HWY_NAMESPACE {

/// The codes of the unit that the rows of a block meet.
using UnitWindow = const Code*;

HWY_INLINE UnitWindow window_at(const Code* unit) { return unit; }

#if HWY_TARGET == HWY_SCALAR  // whose vectors have one lane

using Row = std::array<std::uint8_t, Band::kLanes>;

inline Row load_row(const std::uint8_t* from) {
  Row row;
  std::memcpy(row.data(), from, row.size());
  return row;
}

inline void store_row(const Row& row, std::uint8_t* to) { std::memcpy(to, row.data(), row.size()); }

inline Row next_row(Row row, UnitWindow unit, int i, Code base) {
  for (int lane = 0; lane < Band::kLanes; ++lane) {
    const int diagonal = row[lane] + (unit[i + lane] == base ? kMatchBonus : kMismatchBonus);
    row[lane] =
        static_cast<std::uint8_t>(std::max<int>(diagonal, lane + 1 < Band::kLanes ? row[lane + 1] : 0));
  }
  for (const int reach : {1, 2, 4}) {
    for (int lane = Band::kLanes - 1; lane >= reach; --lane)
      row[lane] = std::max(row[lane], row[lane - reach]);
  }
  return row;
}

inline Row lowered(Row row, int by) {
  for (std::uint8_t& score : row) score = static_cast<std::uint8_t>(std::max(0, score - by));
  return row;
}

inline Row raised(Row row, int by) { return lowered(row, -by); }

inline std::pair<int, unsigned> best_lanes(const Row& row) {
  std::pair<int, unsigned> best{0, 0};
  for (int lane = 0; lane < Band::kLanes; ++lane) {
    const int score = row[lane] - kLaneBonus * lane;
    if (score > best.first) best = {score, 0};
    if (score == best.first) best.second |= 1U << lane;
  }
  return best;
}

#else

namespace hn = hwy::HWY_NAMESPACE;
using RowTag = hn::FixedTag<std::uint8_t, Band::kLanes>;
using Row = hn::Vec<RowTag>;

HWY_INLINE Row row_of(int value) { return hn::Set(RowTag(), static_cast<std::uint8_t>(value)); }
HWY_INLINE Row load_row(const std::uint8_t* from) { return hn::LoadU(RowTag(), from); }
HWY_INLINE void store_row(Row row, std::uint8_t* to) { hn::StoreU(row, RowTag(), to); }

HWY_INLINE Row next_row(Row row, UnitWindow unit, int i, Code base) {
  const RowTag d;
  const Row bonus =
      hn::IfThenElse(load_row(unit + i) == row_of(base), row_of(kMatchBonus), row_of(kMismatchBonus));
  // Each row waits for the one before it, so the maximum is a shallow tree. A deletion after an insertion is
  // never better than neither.
  const Row diagonal = row + bonus;
  const Row of_four =
      hn::Max(hn::Max(hn::Max(diagonal, hn::ShiftRightBytes<1>(d, row)), hn::ShiftLeftBytes<1>(d, diagonal)),
              hn::Max(hn::ShiftLeftBytes<2>(d, diagonal), hn::ShiftLeftBytes<3>(d, diagonal)));
  return hn::Max(of_four, hn::ShiftLeftBytes<4>(d, of_four));
}

HWY_INLINE Row lowered(Row row, int by) { return hn::SaturatedSub(row, row_of(by)); }
HWY_INLINE Row raised(Row row, int by) { return row + row_of(by); }

/// The highest score without its lane's bonus, and a bit for each lane that has it.
HWY_INLINE std::pair<int, unsigned> best_lanes(Row row) {
  const RowTag d;
  const Row lanes = hn::Iota(d, 0);
  static_assert(kLaneBonus == 3);
  const Row scores = hn::SaturatedSub(row, lanes + lanes + lanes);
  Row best = hn::Max(scores, hn::CombineShiftRightBytes<8>(d, scores, scores));
  best = hn::Max(best, hn::CombineShiftRightBytes<4>(d, best, best));
  best = hn::Max(best, hn::CombineShiftRightBytes<2>(d, best, best));
  best = hn::Max(best, hn::CombineShiftRightBytes<1>(d, best, best));
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(d, scores == best, bits.data());
  return {hn::GetLane(best), bits[0] | unsigned{bits[1]} << 8};
}

#endif

/// The row with lane `by` moved to lane 0, and the scores' bonuses to match.
HWY_INLINE Row shifted(Row row, int by) {
  std::array<std::uint8_t, 3 * Band::kLanes> wide{};
  store_row(by > 0 ? lowered(row, kLaneBonus * by) : raised(row, -kLaneBonus * by),
            wide.data() + Band::kLanes);
  return load_row(wide.data() + Band::kLanes + by);
}

}  // namespace dnaperiod::arrays::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
