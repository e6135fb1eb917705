// A text in bit planes, and its cells, which a warp writes together.
#pragma once

#include "cuda/arrays/engine/platform.cuh"
// After the platform.
#include "arrays/base_costs.hpp"
#include "cuda/arrays/kernels.hpp"

namespace dnaperiod::gpu_arrays {

inline constexpr int kWarp = 32;
inline constexpr unsigned kAllLanes = ~0U;

/// Non-bases lie on both sides of it.
class Planes {
 public:
  __device__ Planes(const Word* all, cuda::TextPlace place)
      : words_(all + place.first_word), count_(place.words) {}

  __device__ int length() const { return static_cast<int>(count_ * kWordLength); }

  __device__ Word word(int i) const { return static_cast<std::uint32_t>(i) < count_ ? words_[i] : Word{}; }

  /// The 64 positions from there on.
  __device__ Word from(int position) const {
    const Word first = word(position >> 6);
    const Word second = word((position >> 6) + 1);
    const auto join = [shift = position & 63](std::uint64_t a, std::uint64_t b) {
      return a >> shift | b << 1 << (63 - shift);
    };
    return {join(first.high, second.high), join(first.low, second.low), join(first.valid, second.valid)};
  }

 private:
  const Word* words_;
  std::uint32_t count_;
};

/// A position's code.
__device__ inline Code code_in(const Word& word, int bit) {
  return static_cast<Code>((word.low >> bit & 1) | (word.high >> bit & 1) << 1 |
                           (~word.valid >> bit & 1) << 2);
}

/// The four bases' counts among the first positions of a word, in quarters, as the 16-bit parts of one
/// number.
__device__ inline std::uint64_t quarters_in(const Word& word, int positions) {
  const std::uint64_t inside = low_bits(positions);
  std::uint64_t counts = kInEachCount * __popcll(~word.valid & inside);
  for (int code = 0; code < 4; ++code) {
    const std::uint64_t same =
        ((code & 2) != 0 ? word.high : ~word.high) & ((code & 1) != 0 ? word.low : ~word.low);
    counts += std::uint64_t{4} * __popcll(same & word.valid & inside) << 16 * code;
  }
  return counts;
}

constexpr ::std::size_t cell_bytes(::std::size_t words) { return words * kWordLength + 2 * kCellPadding; }

/// A lane writes the cells of every 32nd word, and its share of the padding. Returns the first cell.
__device__ inline const Cell* write_cells(const Planes& text, ::std::byte* memory, int lane) {
  constexpr int kWidth = 2 * kNeighbourhood + 1;
  Cell* const cells = reinterpret_cast<Cell*>(memory) + kCellPadding;
  static_assert(kCellPadding == 8 * kWarp);
  put_eight_bytes(cells - kCellPadding + 8 * lane, 0x0101010101010101 * kNonBase);
  put_eight_bytes(cells + text.length() + 8 * lane, 0x0101010101010101 * kNonBase);
  for (int start = 64 * lane; start < text.length(); start += 64 * kWarp) {
    std::uint64_t counts = 0;
    for (int done = 0; done < kWidth; done += 64)
      counts += quarters_in(text.from(start - kNeighbourhood - 1 + done), kWidth - done);
    const Word own = text.word(start / 64);
    const Word entering = text.from(start + kNeighbourhood);
    const Word leaving = text.from(start - kNeighbourhood - 1);
    for (int first = 0; first < 64; first += 8) {
      std::uint64_t eight = 0;
      for (int i = first; i < first + 8; ++i) {
        counts += quarters_of(code_in(entering, i)) - quarters_of(code_in(leaving, i));
        eight = eight >> 8 | std::uint64_t{cell_among(code_in(own, i), counts)} << 56;
      }
      put_eight_bytes(cells + start + first, eight);
    }
  }
  return cells;
}

}  // namespace dnaperiod::gpu_arrays
