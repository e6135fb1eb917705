// Sums over a byte for each base. Sixteen bytes past the last must be readable. The GPU's build
// reads cuda/arrays/engine/block_sums.cuh first, which takes the place of this file.
#ifndef DNAPERIOD_ARRAYS_BLOCK_SUMS
#define DNAPERIOD_ARRAYS_BLOCK_SUMS

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "arrays/range.hpp"

namespace dnaperiod::arrays {

/// The sum of each block of some bytes, which makes short work of a long range.
template <int kDropped>
class BlockSums {
 public:
  /// Takes in a change of that range. There are `length` bytes in all.
  void update(const std::uint8_t* bytes, Position length, Range range) {
    sums_.resize(length / kBlock);
    for (Position block = range.start / kBlock; block * kBlock < range.end && block < std::ssize(sums_);
         ++block)
      sums_[block] = static_cast<std::uint16_t>(sum(bytes + block * kBlock, kBlock));
  }

  Bits sum(const std::uint8_t* bytes, Range range) const {
    return range.length() <= kBlock ? sum(bytes + range.start, range.length()) : long_sum(bytes, range);
  }

 private:
  static constexpr Position kBlock = 256;

  static Bits sum(const std::uint8_t* at, Position count) { return sum_of_bytes(at, count, kDropped); }

  [[gnu::noinline]] Bits long_sum(const std::uint8_t* bytes, Range range) const {
    const Position first = (range.start + kBlock - 1) / kBlock;
    const Position last = range.end / kBlock;
    return sum(bytes + range.start, first * kBlock - range.start) +
           std::reduce(sums_.begin() + first, sums_.begin() + last, Bits{0}) +
           sum(bytes + last * kBlock, range.end - last * kBlock);
  }

  std::vector<std::uint16_t> sums_;
};

}  // namespace dnaperiod::arrays

#endif
