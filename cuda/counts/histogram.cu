// The dinucleotide distance histogram as a matrix product of shifted copies.
//
// Row r is a segment's own sequence from r positions on, and column c is its context from c words on. What
// they share, summed along the sequence, is the matches at lag 64c - r. The sum takes one step for each word,
// and starts one word early, so that every row sees every position. An item is a run of steps for 96 columns.
#include <algorithm>

#include "cuda/device_tools.cuh"

namespace dnaperiod::cuda {
namespace {

/// 96 columns are 6144 lags, so the default reach takes one item's width.
constexpr int kColumns = 96;
constexpr int kItemLags = kColumns * kWordLength;

/// The steps that fit in 48 KB of shared memory, and enough of them to an item that its atomic adds cost
/// little.
constexpr int kChunkSteps = 128;
constexpr int kItemSteps = 4 * kChunkSteps;

constexpr std::uint32_t lag_blocks(const Segment& segment) {
  return (segment.lags + kItemLags - 1) / kItemLags;
}

/// The dinucleotides that start in one word.
struct Dinucleotides {
  Word first;
  Word second;
};

/// One item: the words that it steps over, and where its counts go.
class Sweep {
 public:
  __device__ Sweep(const DeviceBatch& batch, const Item& item)
      : context_(batch, item.segment),
        own_first_(static_cast<int>(item.segment.start_word())),
        own_end_(own_first_ + static_cast<int>(item.segment.own_words())),
        skipped_columns_(static_cast<int>(item.number % lag_blocks(item.segment)) * kColumns),
        first_step_(own_first_ - 1 + static_cast<int>(item.number / lag_blocks(item.segment)) * kItemSteps),
        context_words_(static_cast<int>(item.segment.context_words())),
        lags_(static_cast<int>(item.segment.lags) - skipped_columns_ * static_cast<int>(kWordLength)),
        matches_(batch.matches + item.segment.first_lag + skipped_columns_ * kWordLength) {}

  __device__ int first_step() const { return first_step_; }

  /// Where the steps end for the columns from `column` (counted from 0) on: past it they have nothing to
  /// count.
  __device__ int end_step(int column) const {
    if (column * static_cast<int>(kWordLength) >= lags_) return first_step_;
    return min(min(first_step_ + kItemSteps, own_end_), context_words_ - skipped_columns_ - 1 - column);
  }

  __device__ Dinucleotides row_word(int step) const {
    return step >= own_first_ && step < own_end_ ? at(step) : Dinucleotides{};
  }

  /// What the item's first column holds at `step`; its next one holds it a step earlier.
  __device__ Dinucleotides column_word(int step) const { return at(step + skipped_columns_ + 1); }

  /// Adds to the count of a lag, which is counted from the end of the skipped columns.
  __device__ void add(int lag, int count) const {
    if (count != 0 && lag <= lags_) atomicAdd(matches_ + lag - 1, static_cast<std::uint32_t>(count));
  }

 private:
  __device__ Dinucleotides at(int word) const {
    const Word a = context_[word];
    const Word b = context_[word + 1];
    return {a, {a.high >> 1 | b.high << 63, a.low >> 1 | b.low << 63, a.valid >> 1 | b.valid << 63}};
  }

  Context context_;
  int own_first_;
  int own_end_;
  int skipped_columns_;
  int first_step_;
  int context_words_;
  int lags_;
  std::uint32_t* matches_;
};

// On tensor cores, each of the 16 dinucleotides has a bit plane, and one product covers half a word of the
// eight planes that share the high bit of their first base. A warp takes one such eight, and keeps 64 rows of
// 48 columns in registers.
namespace tensor {

constexpr int kThreads = 4 * kWarp;
constexpr int kRowTiles = 4;
constexpr int kColumnTiles = 6;

/// By half of the word, word and second base, so that the lanes of a warp read one unbroken stretch. An entry
/// holds 32 positions of two planes.
template <int kWords>
using EightPlanes = uint2[2][kWords][4];

template <int kWords>
__device__ void store(const Dinucleotides& word, int index, EightPlanes<kWords> (&planes)[2]) {
#pragma unroll
  for (int eight = 0; eight < 2; ++eight) {
#pragma unroll
    for (int second = 0; second < 4; ++second) {
      const std::uint64_t a = one_hot(word.first, 2 * eight) & one_hot(word.second, second);
      const std::uint64_t b = one_hot(word.first, 2 * eight + 1) & one_hot(word.second, second);
      planes[eight][0][index][second] = {low_half(a), low_half(b)};
      planes[eight][1][index][second] = {high_half(a), high_half(b)};
    }
  }
}

/// A lane's part of 32 rows. Rows 32 to 63 of one half step are rows 0 to 31 of the next, so each is made
/// once.
struct Rows {
  Bits every_eighth[4];

  __device__ Rows(uint2 half, uint2 next, int g) {
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      every_eighth[i] = {__funnelshift_r(half.x, next.x, 8 * i + g),
                         __funnelshift_r(half.y, next.y, 8 * i + g)};
    }
  }
};

using Sums = int[kRowTiles][kColumnTiles][4];

__device__ void multiply(const Rows& near, const Rows& far, const uint2* columns, Sums& sums) {
#pragma unroll
  for (int n = 0; n < kColumnTiles; ++n) {
    const uint2 column = columns[8 * 4 * n];
#pragma unroll
    for (int m = 0; m < kRowTiles; ++m) {
      const Bits* rows = (m < 2 ? near : far).every_eighth + 2 * (m % 2);
      add_shared_bits(sums[m][n], rows[0], rows[1], {column.x, column.y});
    }
  }
}

__global__ void __launch_bounds__(kThreads, 2) count_matches(DeviceBatch batch) {
  __shared__ __align__(16) EightPlanes<kChunkSteps + 1> rows[2];
  __shared__ __align__(16) EightPlanes<kChunkSteps + kColumns> columns[2];
  const Sweep sweep(batch, find_item(batch, batch.histogram_items, blockIdx.x));
  const int thread = static_cast<int>(threadIdx.x);
  const int g = (thread >> 2) & 7;
  const int t = thread & 3;
  const int first_column = (thread / kWarp % 2) * 8 * kColumnTiles;
  const int eight = thread / kWarp / 2;

  Sums sums = {};
  for (int chunk = sweep.first_step(); chunk < sweep.end_step(0); chunk += kChunkSteps) {
    const int steps = min(kChunkSteps, sweep.end_step(0) - chunk);
    __syncthreads();
    for (int i = thread; i <= steps; i += kThreads) store(sweep.row_word(chunk + i), i, rows);
    for (int i = thread; i < steps + kColumns; i += kThreads) store(sweep.column_word(chunk + i), i, columns);
    __syncthreads();
    const int warp_steps = min(steps, sweep.end_step(first_column) - chunk);
    Rows even(rows[eight][0][0][t], rows[eight][1][0][t], g);
#pragma unroll 4
    for (int step = 0; step < warp_steps; ++step) {
      const Rows odd(rows[eight][1][step][t], rows[eight][0][step + 1][t], g);
      multiply(even, odd, &columns[eight][0][step + first_column + g][t], sums);
      even = Rows(rows[eight][0][step + 1][t], rows[eight][1][step + 1][t], g);
      multiply(odd, even, &columns[eight][1][step + first_column + g][t], sums);
    }
  }

#pragma unroll
  for (int m = 0; m < kRowTiles; ++m) {
#pragma unroll
    for (int n = 0; n < kColumnTiles; ++n) {
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const int column = first_column + 8 * n + 2 * t + i % 2;
        sweep.add(64 * (column + 1) - (16 * m + 8 * (i / 2) + g), sums[m][n][i]);
      }
    }
  }
}

}  // namespace tensor

// Without tensor cores, the same product is taken in half words, by comparing the planes of high and low
// bits. A lane is a row, and a warp keeps 24 columns.
namespace popc {

constexpr int kWarpColumns = 24;
constexpr int kThreads = 2 * kColumns / kWarpColumns * kWarp;

/// The half words of a row that meet each half word of a column while that is in registers.
constexpr int kStride = 4;

struct HalfWord {
  uint4 bits;
  std::uint32_t valid;
};

template <int kWords>
struct Planes {
  uint4 bits[2 * kWords];
  std::uint32_t valid[2 * kWords];

  __device__ void store(const Dinucleotides& word, int index) {
    const auto& [a, b] = word;
    bits[2 * index] = {low_half(a.high), low_half(a.low), low_half(b.high), low_half(b.low)};
    bits[2 * index + 1] = {high_half(a.high), high_half(a.low), high_half(b.high), high_half(b.low)};
    valid[2 * index] = low_half(a.valid & b.valid);
    valid[2 * index + 1] = high_half(a.valid & b.valid);
  }

  __device__ HalfWord operator[](int half) const { return {bits[half], valid[half]}; }

  __device__ HalfWord from(int half, int shift) const {
    const uint4 a = bits[half];
    const uint4 b = bits[half + 1];
    return {{__funnelshift_r(a.x, b.x, shift), __funnelshift_r(a.y, b.y, shift),
             __funnelshift_r(a.z, b.z, shift), __funnelshift_r(a.w, b.w, shift)},
            __funnelshift_r(valid[half], valid[half + 1], shift)};
  }
};

__device__ int matches(const HalfWord& a, const HalfWord& b) {
  const std::uint32_t differ =
      (a.bits.x ^ b.bits.x) | (a.bits.y ^ b.bits.y) | (a.bits.z ^ b.bits.z) | (a.bits.w ^ b.bits.w);
  return __popc(a.valid & b.valid & ~differ);
}

__global__ void __launch_bounds__(kThreads) count_matches(DeviceBatch batch) {
  __shared__ Planes<kChunkSteps + 1> rows;
  __shared__ Planes<kChunkSteps + kColumns + 1> columns;
  const Sweep sweep(batch, find_item(batch, batch.histogram_items, blockIdx.x));
  const int thread = static_cast<int>(threadIdx.x);
  const int row = thread % kWarp;
  const int first_column = thread / kWarp * kWarpColumns;

  // The first column lies half a word ahead here, so the columns are stored from one word earlier, and have
  // something to count for one more step.
  const int end_step = min(sweep.first_step() + kItemSteps, sweep.end_step(0) + 1);
  int sums[kWarpColumns] = {};
  for (int chunk = sweep.first_step(); chunk < end_step; chunk += kChunkSteps) {
    const int steps = min(kChunkSteps, (end_step - chunk + 1) / 2 * 2);
    __syncthreads();
    for (int i = thread; i <= steps; i += kThreads) rows.store(sweep.row_word(chunk + i), i);
    for (int i = thread; i <= steps + kColumns; i += kThreads)
      columns.store(sweep.column_word(chunk + i - 1), i);
    __syncthreads();
    const int warp_steps = min(steps, sweep.end_step(first_column / 2) + 1 - chunk);
    for (int half = 0; half < 2 * warp_steps; half += kStride) {
      HalfWord own[kStride];
#pragma unroll
      for (int i = 0; i < kStride; ++i) own[i] = rows.from(half + i, row);
#pragma unroll
      for (int j = 0; j < kWarpColumns + kStride - 1; ++j) {
        const HalfWord other = columns[half + first_column + 1 + j];
#pragma unroll
        for (int i = 0; i < kStride; ++i) {
          if (j >= i && j - i < kWarpColumns) sums[j - i] += matches(own[i], other);
        }
      }
    }
  }
#pragma unroll
  for (int column = 0; column < kWarpColumns; ++column) {
    sweep.add(32 * (first_column + column + 1) - row, sums[column]);
  }
}

}  // namespace popc
}  // namespace

std::uint32_t histogram_items(const Segment& segment) {
  return lag_blocks(segment) * static_cast<std::uint32_t>(ceil_div(segment.own_words() + 1, kItemSteps));
}

void launch_histogram(const DeviceBatch& batch, Kernels kernels, cudaStream_t stream) {
  const std::uint32_t blocks = batch.histogram_items.count;
  if (blocks == 0) return;
  if (kernels == Kernels::kTensor) {
    tensor::count_matches<<<blocks, tensor::kThreads, 0, stream>>>(batch);
  } else {
    popc::count_matches<<<blocks, popc::kThreads, 0, stream>>>(batch);
  }
}

}  // namespace dnaperiod::cuda
