// A row of the band in the registers of one thread. Register r holds lane r in its low half and lane r + 8 in
// its high half, so a lane's neighbour is the next register.
#pragma once

#include "cuda/arrays/engine/block_sums.cuh"
// After the platform.
#include "arrays/align/band.hpp"

#pragma push_macro("for")
#undef for

namespace dnaperiod::gpu_arrays {

inline constexpr int kRegisters = Band::kLanes / 2;
inline constexpr std::uint32_t kBothHalves = 0x00010001;

using Row = std::array<std::uint32_t, kRegisters>;

/// A row as bytes, in the order of its lanes.
struct alignas(16) PackedRow {
  std::uint32_t words[4];
};

__device__ inline Row unpacked(PackedRow packed) {
  Row row;
  for (int r = 0; r < kRegisters; ++r)
    row[r] =
        __byte_perm(packed.words[r / 4], packed.words[2 + r / 4], 0x0400 + 0x0101 * (r % 4)) & 0x00FF00FF;
  return row;
}

__device__ inline PackedRow packed(const Row& row) {
  PackedRow bytes;
  for (int i = 0; i < 2; ++i) {
    const std::uint32_t first = row[4 * i] + (row[4 * i + 1] << 8);
    const std::uint32_t second = row[4 * i + 2] + (row[4 * i + 3] << 8);
    bytes.words[i] = __byte_perm(first, second, 0x5410);
    bytes.words[2 + i] = __byte_perm(first, second, 0x7632);
  }
  return bytes;
}

__device__ inline Row load_row(const std::uint8_t* from) {
  return unpacked(*reinterpret_cast<const PackedRow*>(from));
}
__device__ inline void store_row(const Row& row, std::uint8_t* to) {
  *reinterpret_cast<PackedRow*>(to) = packed(row);
}

/// For each place in the unit, and the one 8 after it: which bytes of a table of bonuses make up a register.
/// Bytes 0 to 3 are for the bases, byte 4 is for any other code, and byte 5 is 0.
using UnitWindow = const std::uint32_t*;

__device__ inline UnitWindow window_at(const Code* unit) {
  __shared__ std::uint32_t window[2 * kRegisters];
  // NOLINTNEXTLINE(modernize-use-auto): auto would lose the type's attribute
  const AnyWord* aligned = reinterpret_cast<const AnyWord*>(unit - misalignment(unit, 4));
  std::uint32_t words[6];
  for (int i = 0; i < 6; ++i) {
    const std::uint32_t codes = __funnelshift_r(aligned[i], aligned[i + 1], 8 * misalignment(unit, 4));
    words[i] = codes + 0x50505050 - (codes & 0x01010101 * kUnknown) / 2;
  }
  for (int i = 0; i < 2 * kRegisters; ++i)
    window[i] = __byte_perm(words[i / 4], words[i / 4 + 2], 0x40 + 0x11 * (i % 4));
  return window;
}

__device__ inline Row next_row(const Row& row, UnitWindow unit, int i, Code base) {
  const std::uint32_t bonuses =
      0x01010101 * kMismatchBonus + __funnelshift_lc(0, kMatchBonus - kMismatchBonus, 8 * base);
  Row next;
  for (int r = 0; r < kRegisters; ++r) {
    next[r] = __viaddmax_s16x2(row[r], pick_bytes(bonuses, kMismatchBonus, unit[i + r]),
                               r + 1 < kRegisters ? row[r + 1] : row[0] >> 16);
  }
  // Each lane takes the greatest of the eight up to it: those of its own half, and the rest from the low
  // half.
  Row from_low{};
  for (int r = kRegisters - 2; r >= 0; --r) from_low[r] = __vmaxs2(from_low[r + 1], next[r + 1] << 16);
  for (int r = 1; r < kRegisters; ++r) next[r] = __vmaxs2(next[r], next[r - 1]);
  for (int r = 0; r + 1 < kRegisters; ++r) next[r] = __vmaxs2(next[r], from_low[r]);
  return next;
}

/// Takes something off each half, down to 0.
__device__ inline std::uint32_t less_by(std::uint32_t scores, int low, int high) {
  return __viaddmax_s16x2(
      scores, (static_cast<std::uint32_t>(-low) & 0xFFFF) | static_cast<std::uint32_t>(-high) << 16, 0);
}

__device__ inline Row lowered(Row row, int by) {
  for (std::uint32_t& scores : row) scores = less_by(scores, by, by);
  return row;
}

/// The highest score without its lane's bonus, and a bit for each lane that has it.
__device__ inline std::pair<int, unsigned> best_lanes(Row row) {
  std::uint32_t best = 0;
  for (int r = 0; r < kRegisters; ++r) {
    row[r] = less_by(row[r], kLaneBonus * r, kLaneBonus * (r + kRegisters));
    best = __vmaxs2(best, row[r]);
  }
  best = __vmaxs2(best, __byte_perm(best, 0, 0x1032));
  std::uint32_t others = 0;
  for (int r = 0; r < kRegisters; ++r) others += __vmins2(best - row[r], kBothHalves) << r;
  return {static_cast<int>(best >> 16), __byte_perm(others, 0, 0x1120) ^ 0xFFFF};
}

/// The row with lane `by` moved to lane 0, and the scores' bonuses to match.
__device__ inline Row shifted(const Row& row, int by) {
  const PackedRow bytes = packed(lowered(row, kLaneBonus * by));
  unsigned __int128 all = 0;
  for (int i = 0; i < 4; ++i) all |= static_cast<unsigned __int128>(bytes.words[i]) << 32 * i;
  all = by > 0 ? all >> 8 * by : all << -8 * by;
  PackedRow moved;
  for (int i = 0; i < 4; ++i) moved.words[i] = static_cast<std::uint32_t>(all >> 32 * i);
  return unpacked(moved);
}

#pragma pop_macro("for")
#include "arrays/align/band_advance-inl.hpp"

__device__ __noinline__ Band::Stop Band::advance(const Strand& strand,
                                                 Watch& watch) {  // NOLINT(misc-definitions-in-headers)
  return advance_band(state_, strand, watch);
}

}  // namespace dnaperiod::gpu_arrays
