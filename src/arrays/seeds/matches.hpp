// The exact matches of a text with itself that seeds are made of. Both back ends follow these definitions.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "arrays/base_costs.hpp"

namespace dnaperiod::arrays {

/// Each k-mer is paired with its nearest earlier copy. Short k-mers survive in diverged copies, but only long
/// ones are rare within a long lag. A k-mer is remembered until another takes its slot.
struct Scale {
  int k;
  std::uint32_t max_lag;
  int slot_bits;
  int skipped_bits;  ///< one k-mer in 2^this is used

  constexpr std::uint32_t slots() const { return 1U << slot_bits; }
  constexpr std::uint32_t positions_mask() const { return (1U << k) - 1; }

  /// Takes the 16 bases that end with the k-mer: the last in the lowest bits, and its complement in the
  /// highest. The result is slots() or more if the k-mer is not used. A k-mer shares its slot with its
  /// reverse complement, so both strands lose the same pairs.
  constexpr std::uint32_t slot(std::uint32_t forward, std::uint32_t reverse) const {
    const std::uint32_t kmer = forward & ~0U >> (32 - 2 * k);
    return 2 * k <= slot_bits
               ? kmer
               : (kmer + (reverse >> (32 - 2 * k))) * 0x9E3779B1U >> (32 - slot_bits - skipped_bits);
  }

  /// What a slot holds. Two entries of one k-mer differ by their distance, and two of different ones seldom
  /// by so little.
  constexpr std::uint32_t entry(std::uint32_t forward, std::uint32_t position) const {
    return (forward << (32 - 2 * k)) + position;
  }
};

PORTABLE_TABLE constexpr std::array<Scale, 4> kScales{Scale{5, 64, 10, 0}, Scale{8, 640, 12, 0},
                                                      Scale{11, 4096, 14, 0}, Scale{16, 1'000'000, 16, 2}};

/// Of a run of pairs at one lag, only the first is followed up, and the first in each stride of so many
/// positions. No piece then misses a long match.
inline constexpr Position kStride = 1024;

/// A match this long is reported by each piece that it lies in.
inline constexpr Position kLongMatch = 64;

/// A k-mer that ends at `end`, and most likely so far before it too. If it does, that is its nearest copy.
struct Hit {
  std::uint32_t end;
  std::uint32_t lag;
  int k;
};

/// A whole exact match.
struct Match {
  Range copy;    ///< the later one
  Position lag;  ///< 0 if the k-mers of the hit were not equal after all
  Bits cost;     ///< the mean plain cost of both copies, unless it is long
};

/// Bits set in the bytes where two runs of eight cells do not hold the same base.
PORTABLE inline std::uint64_t differences(const Cell* later, Position lag) {
  const std::uint64_t cells = eight_bytes(later);
  return ((cells ^ eight_bytes(later - lag)) & kEachByte * kCodeMask) | (cells & kEachByte * kNonBase);
}

PORTABLE inline Match match_of(const Cell* cells, Hit hit) {
  const auto end = static_cast<Position>(hit.end);
  const auto lag = static_cast<Position>(hit.lag);
  Range copy{end, end};
  std::uint64_t unequal = 0;
  while ((unequal = differences(cells + copy.end, lag)) == 0) copy.end += 8;
  copy.end += std::countr_zero(unequal) / 8;
  while ((unequal = differences(cells + copy.start - 8, lag)) == 0) copy.start -= 8;
  copy.start -= std::countl_zero(unequal) / 8;
  if (copy.start + hit.k > end) return {};
  if (copy.length() >= kLongMatch) return {copy, lag, 0};
  const Bits steps = sum_of_bytes(cells + copy.start, copy.length(), kCodeBits) +
                     sum_of_bytes(cells + copy.start - lag, copy.length(), kCodeBits);
  return {copy, lag, steps * kCostStep / 2};
}

}  // namespace dnaperiod::arrays
