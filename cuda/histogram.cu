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

// On tensor cores, each of the 16 dinucleotides has a bit plane, and one product covers a word of the four
// planes that share a first base. A warp keeps 64 rows of 48 columns in registers, and takes two of the first
// bases.
namespace tensor {

constexpr int kThreads = 4 * kWarp;
constexpr int kRowTiles = 4;
constexpr int kColumnTiles = 6;

/// By first base, word and second base: the lanes of a warp then read one unbroken stretch.
template <int kWords>
using Planes = std::uint64_t[4][kWords][4];

template <int kWords>
__device__ void store(const Dinucleotides& word, int index, Planes<kWords>& planes) {
#pragma unroll
  for (int first = 0; first < 4; ++first) {
    const std::uint64_t starts = one_hot(word.first, first);
    auto* pairs = reinterpret_cast<ulonglong2*>(planes[first][index]);
    pairs[0] = {starts & one_hot(word.second, 0), starts & one_hot(word.second, 1)};
    pairs[1] = {starts & one_hot(word.second, 2), starts & one_hot(word.second, 3)};
  }
}

__device__ void multiply(const std::uint64_t* rows, const std::uint64_t* columns, int steps, int row,
                         int (&sums)[kRowTiles][kColumnTiles][4]) {
  std::uint64_t word = rows[0];
#pragma unroll 4
  for (int step = 0; step < steps; ++step) {
    const std::uint64_t next = rows[4 * (step + 1)];
#pragma unroll
    for (int n = 0; n < kColumnTiles; ++n) {
      const std::uint64_t column = columns[4 * (step + 8 * n)];
#pragma unroll
      for (int m = 0; m < kRowTiles; ++m) {
        add_shared_bits(sums[m][n], shifted(word, next, 16 * m + row), shifted(word, next, 16 * m + 8 + row),
                        {low_half(column), high_half(column)});
      }
    }
    word = next;
  }
}

__global__ void __launch_bounds__(kThreads, 3) count_matches(DeviceBatch batch) {
  __shared__ __align__(16) Planes<kChunkSteps + 1> rows;
  __shared__ __align__(16) Planes<kChunkSteps + kColumns> columns;
  const Sweep sweep(batch, find_item(batch, batch.histogram_items, blockIdx.x));
  const int thread = static_cast<int>(threadIdx.x);
  const int g = (thread >> 2) & 7;
  const int t = thread & 3;
  const int first_column = (thread / kWarp % 2) * 8 * kColumnTiles;
  const int first_base = (thread / kWarp / 2) * 2;

  int sums[kRowTiles][kColumnTiles][4] = {};
  for (int chunk = sweep.first_step(); chunk < sweep.end_step(0); chunk += kChunkSteps) {
    const int steps = min(kChunkSteps, sweep.end_step(0) - chunk);
    __syncthreads();
    for (int i = thread; i <= steps; i += kThreads) store(sweep.row_word(chunk + i), i, rows);
    for (int i = thread; i < steps + kColumns; i += kThreads) store(sweep.column_word(chunk + i), i, columns);
    __syncthreads();
    const int warp_steps = min(steps, sweep.end_step(first_column) - chunk);
#pragma unroll 1
    for (int base = first_base; base < first_base + 2; ++base) {
      multiply(&rows[base][0][t], &columns[base][first_column + g][t], warp_steps, g, sums);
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
