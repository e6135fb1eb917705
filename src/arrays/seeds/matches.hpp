// The exact matches of a text with itself that seeds are made of. Both back ends follow these definitions.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "arrays/range.hpp"
#include "sequence/packed_sequence.hpp"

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

inline constexpr std::array kScales{Scale{5, 64, 10, 0}, Scale{8, 640, 12, 0}, Scale{11, 4096, 14, 0},
                                    Scale{16, 1'000'000, 16, 2}};

/// Of a run of pairs at one lag, only the first is followed up, and the first in each stride of so many
/// positions. No piece then misses a long match.
inline constexpr Position kStride = 1024;

/// A match this long is reported by each piece that it lies in.
inline constexpr Position kLongMatch = 64;

/// The later copy of a whole exact match.
struct Match {
  std::uint32_t start;
  std::uint32_t end;
  std::uint32_t lag;   ///< 0 if the k-mers of the pair were not equal after all
  std::uint32_t cost;  ///< the mean plain cost of both copies, unless it is long
};

/// Finds matches on a GPU. It serves one thread at a time.
class MatchFinder {
 public:
  virtual ~MatchFinder() = default;

  /// The matches of the pairs whose later k-mer has its last base in `wanted`, by that base and then by
  /// scale. They are good until the next call.
  virtual std::span<const Match> find(std::span<const Word> words, Position length, Range wanted,
                                      Position max_lag) = 0;
};

}  // namespace dnaperiod::arrays
