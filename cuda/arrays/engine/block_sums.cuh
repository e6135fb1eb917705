// The GPU's version of arrays/block_sums.hpp. Its texts are short, so it can afford a running sum at every
// byte, and no range needs a loop.
#pragma once

#include "cuda/arrays/engine/platform.cuh"
// After the platform.
#include "arrays/range.hpp"

#define DNAPERIOD_ARRAYS_BLOCK_SUMS

namespace dnaperiod::gpu_arrays {

template <int kDropped>
class BlockSums {
 public:
  __device__ __noinline__ void update(const std::uint8_t* bytes, Position length, Range range) {
    in_block_.reserve(length + 8);
    before_block_.resize(length / kBlock + 2);
    std::uint32_t* before = before_block_.data() + range.start / kBlock;
    std::uint32_t old_sum = *before;
    for (Position start = range.start / kBlock * kBlock; start <= length; start += kBlock, ++before) {
      const std::uint32_t sum = start <= range.end
                                    ? add_up(bytes, {start, std::min(start + kBlock, length + 1)})
                                    : before[1] - old_sum;
      old_sum = std::exchange(before[1], *before + sum);
    }
  }

  __device__ Bits sum(const std::uint8_t* /*bytes*/, Range range) const {
    return static_cast<Bits>(up_to(range.end) - up_to(range.start));
  }

 private:
  static constexpr Position kBlock = 256;

  __device__ std::uint32_t up_to(std::uint32_t end) const {
    return before_block_[end / kBlock] + in_block_[end];
  }

  /// Writes the running sums of a block, and returns its total.
  __device__ std::uint32_t add_up(const std::uint8_t* bytes, Range block) {
    std::uint16_t* const out = in_block_.data();
    std::uint32_t sum = 0;
    const auto add_four = [&](std::uint32_t four, Position at) {
      four = four >> kDropped & 0x01010101U * (0xFFU >> kDropped);
      const std::uint32_t first = sum | __dp4a(four, 0x00000001U, sum) << 16;
      const std::uint32_t second = __dp4a(four, 0x00000101U, sum) | __dp4a(four, 0x00010101U, sum) << 16;
      put_eight_bytes(out + at, std::uint64_t{second} << 32 | first);
      sum = __dp4a(four, 0x01010101U, sum);
    };
    for (Position at = block.start; at < block.end; at += 8) {
      const std::uint64_t eight = eight_bytes(bytes + at);
      add_four(static_cast<std::uint32_t>(eight), at);
      add_four(static_cast<std::uint32_t>(eight >> 32), at + 4);
    }
    return sum;
  }

  std::vector<std::uint16_t> in_block_;  ///< only its memory is used, which then need not be cleared
  std::vector<std::uint32_t> before_block_;
};

}  // namespace dnaperiod::gpu_arrays
