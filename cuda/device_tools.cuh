// What the kernels share.
#pragma once

#include <cstdint>

#include "cuda/counts/kernels.hpp"

namespace dnaperiod::cuda {

inline constexpr int kWarp = 32;
inline constexpr unsigned kAllLanes = 0xffffffff;

/// An item's segment, and its number among that segment's items.
struct Item {
  Segment segment;
  std::uint32_t number;
};

__device__ inline Item find_item(const DeviceBatch& batch, const Items& items, std::uint32_t item) {
  std::uint32_t low = 0;
  for (std::uint32_t high = batch.segment_count; high - low > 1;) {
    const std::uint32_t middle = (low + high) / 2;
    (items.first[middle] <= item ? low : high) = middle;
  }
  return {batch.segments[low], item - items.first[low]};
}

/// A segment's context, with non-bases on both sides.
class Context {
 public:
  __device__ Context(const DeviceBatch& batch, const Segment& segment)
      : words_(batch.words + segment.first_word), size_(segment.context_words()) {}

  __device__ Word operator[](int word) const {
    if (static_cast<std::uint32_t>(word) >= size_) return {};
    return {__ldg(&words_[word].high), __ldg(&words_[word].low), __ldg(&words_[word].valid)};
  }

  __device__ const Word* words() const { return words_; }

 private:
  const Word* words_;
  std::uint32_t size_;
};

/// The positions of a word that hold `base`: 0 to 3 for A, C, G and T.
__device__ inline std::uint64_t one_hot(const Word& word, int base) {
  const std::uint64_t flip_high = static_cast<std::uint64_t>(base >> 1) - 1;
  const std::uint64_t flip_low = static_cast<std::uint64_t>(base & 1) - 1;
  return word.valid & (word.high ^ flip_high) & (word.low ^ flip_low);
}

__device__ inline std::uint32_t low_half(std::uint64_t bits) { return static_cast<std::uint32_t>(bits); }
__device__ inline std::uint32_t high_half(std::uint64_t bits) {
  return static_cast<std::uint32_t>(bits >> 32);
}

/// 64 bits of a row or a column of a tensor-core operand.
struct Bits {
  std::uint32_t low;
  std::uint32_t high;
};

/// The 64 bits that start `shift` (0 to 63) into `first` and go on in `second`.
__device__ inline Bits shifted(std::uint64_t first, std::uint64_t second, int shift) {
  const bool far = shift >= 32;
  const std::uint32_t a = far ? high_half(first) : low_half(first);
  const std::uint32_t b = far ? low_half(second) : high_half(first);
  const std::uint32_t c = far ? high_half(second) : low_half(second);
  return {__funnelshift_r(a, b, shift), __funnelshift_r(b, c, shift)};
}

/// One 1-bit tensor-core product: it adds to a 16 x 8 matrix the number of set bits that each of 16 rows
/// shares with each of 8 columns. Rows and columns have four parts of 64 bits. Lane 4g + t supplies part t of
/// row g
/// (`upper`), of row g + 8 (`lower`) and of column g. Its sums are those of columns 2t and 2t + 1, first in
/// row g and then in row g + 8.
__device__ inline void add_shared_bits(int (&sums)[4], Bits upper, Bits lower, Bits column) {
#if __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc "
      "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
      : "r"(upper.low), "r"(lower.low), "r"(upper.high), "r"(lower.high), "r"(column.low), "r"(column.high));
#else
  __trap();
#endif
}

}  // namespace dnaperiod::cuda
