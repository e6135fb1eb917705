// Pairs each k-mer of a text with its nearest earlier copy, at several k.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "arrays/seeds/matches.hpp"

namespace dnaperiod::arrays {

class KmerPairs {
 public:
  explicit KmerPairs(Position max_lag);

  /// The hits that end in a stride, in order. Ranges of one text must follow each other, from its start. Of a
  /// run of hits at one lag, only the first in the range is given. A lag may reach back to an earlier text.
  std::span<const Hit> next(const Cell* cells, Range range);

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
