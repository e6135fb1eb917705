// Pairs each k-mer of a text with its nearest earlier copy, at several k.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "arrays/text.hpp"

namespace dnaperiod::arrays {

/// Short k-mers survive in diverged copies, but only long ones are rare within a long lag. A k-mer is
/// remembered until another takes its slot. It shares that with its reverse complement, so both strands lose
/// the same pairs.
struct Scale {
  int k;
  std::uint32_t max_lag;
  int slot_bits;
  int skipped_bits;  ///< one k-mer in 2^this is used
};

inline constexpr std::array kScales{Scale{5, 64, 10, 0}, Scale{8, 640, 12, 0}, Scale{11, 4096, 14, 0},
                                    Scale{16, 1'000'000, 16, 2}};

/// A k-mer that ends at `end`, and most likely so far before it too. If it does, that is its nearest copy.
struct Hit {
  std::uint32_t end;
  std::uint32_t lag;
  int k;
};

class KmerPairs {
 public:
  /// The most positions that are taken at a time.
  static constexpr Position kStride = 1024;

  explicit KmerPairs(Position max_lag);

  /// The hits that end in a range, in order. Ranges of one text must follow each other, from its start. Of a
  /// run of hits at one lag, only the first in the range is given. A lag may reach back to an earlier text.
  std::span<const Hit> next(const Text& text, Range range);

  /// Only the kernel needs this.
  struct State {
    std::uint32_t max_lag;
    std::uint32_t passed = 1;           ///< positions of all texts so far
    std::vector<std::uint32_t> latest;  ///< by scale and slot: a k-mer, and where it last ended
    std::vector<Hit> hits;
  };

 private:
  State state_;
};

}  // namespace dnaperiod::arrays
