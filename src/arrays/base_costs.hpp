// What a base costs outside any array, and the cell that holds both.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "arrays/model.hpp"
#include "arrays/unit.hpp"

namespace dnaperiod::arrays {

/// It depends on the base's share among those within this distance.
inline constexpr Position kNeighbourhood = 200;
/// A neighbourhood is counted in quarters, since a non-base is a quarter of each base.
inline constexpr Position kQuarters = 4 * (2 * kNeighbourhood + 1);
inline constexpr Bits kCostStep = kBit / 8;

/// The cost in those steps, by the base's count. A share is drawn a fifth of the way towards a quarter, and
/// held within bounds, so that an array of one or two letters is not its own excuse.
PORTABLE_TABLE constexpr auto kStepsByCount = [] {
  std::array<std::uint8_t, kQuarters + 1> steps{};
  for (std::size_t count = 0; count < steps.size(); ++count) {
    const double share = std::clamp(0.25 + (static_cast<double>(count) / kQuarters - 0.25) * 0.8, 0.08, 0.39);
    steps[count] = static_cast<std::uint8_t>((cost_of(share) + kCostStep / 2) / kCostStep);
  }
  return steps;
}();

/// The low three bits are a code, and the others a cost in steps.
using Cell = std::uint8_t;

inline constexpr std::uint64_t kEachByte = 0x0101010101010101;

inline constexpr int kCodeBits = 3;
inline constexpr Cell kCodeMask = (1 << kCodeBits) - 1;
inline constexpr Code kNonBase = 4;
/// So many cells can be read before the start of any text, and after its end.
inline constexpr Position kCellPadding = 256;

PORTABLE constexpr Cell cell_of(Code code, std::size_t count) {
  return static_cast<Cell>(code | kStepsByCount[count] << kCodeBits);
}

/// The four bases' counts in a neighbourhood are the 16-bit parts of one number.
inline constexpr std::uint64_t kInEachCount = 0x0001000100010001;

constexpr std::uint64_t quarters_of(Code code) {
  return is_base(code) ? std::uint64_t{4} << 16 * code : kInEachCount;
}

PORTABLE constexpr Cell cell_among(Code code, std::uint64_t counts) {
  return cell_of(code, is_base(code) ? counts >> 16 * code & 0xFFFF : kQuarters / 4);
}

constexpr Bits cost_in(Cell cell) { return (cell >> kCodeBits) * kCostStep; }

}  // namespace dnaperiod::arrays
