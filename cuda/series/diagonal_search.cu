// The numeric profile. A block takes a tile, and a thread some neighbouring diagonals of it.
//
// A thread keeps the terms of its columns in registers. From one row to the next each diagonal takes over the
// column of its neighbour, so a row costs one new column from shared memory, and a pair four multiply-adds:
// two for its covariance, and one against each bar, of which only the sign is looked at.
#include "cuda/device_array.hpp"
#include "cuda/series/series_backend.hpp"
#include "sequence/packed_sequence.hpp"

namespace dnaperiod::cuda {
namespace {

using series::Key;
using series::Kind;
using series::WindowArrays;

constexpr int kThreads = 128;

/// Odd, so that the threads of a warp read from different banks, and as many as 128 registers hold.
constexpr int kThreadDiagonals = 9;
constexpr int kBandWidth = kThreads * kThreadDiagonals;

/// The rows that are staged at once: as many as leave room for four blocks on a multiprocessor.
constexpr int kStageRows = 16 * kThreadDiagonals;
static_assert(kBandWidth + kStageRows <= series::Windows::kPadding);

/// The pairs of one launch: enough to hide its last few blocks, and few enough for a lively progress bar.
constexpr double kLaunchPairs = 1e11;
constexpr std::size_t kMaxLaunchBands = 65535;

struct DeviceSeries {
  WindowArrays windows;
  series::KeyFormat format;
  Key* keys;
  std::uint32_t height;

  /// Other blocks lower it all the time, so no cache of this one's may answer.
  __device__ Key current_key(std::uint32_t window) const { return static_cast<volatile Key*>(keys)[window]; }
};

struct Terms {
  double change, swing, scale, bar;
};

/// The terms of consecutive windows, in shared memory.
template <int kCount>
struct Stage {
  double2 steps[kCount];
  double2 tests[kCount];

  __device__ void load(const DeviceSeries& series, std::uint32_t first) {
    const WindowArrays& w = series.windows;
#pragma unroll 4
    for (int k = threadIdx.x; k < kCount; k += kThreads) {
      const std::uint32_t i = first + k;
      const double scale = __ldg(w.scale + i);
      steps[k] = {__ldg(w.change + i), __ldg(w.swing + i)};
      tests[k] = {scale, series.format.bar(series.current_key(i), w.kind[i], scale)};
    }
  }

  __device__ Terms operator[](int k) const {
    const double2 step = steps[k];
    const double2 test = tests[k];
    return {step.x, step.y, test.x, test.y};
  }
};

/// Negative if the pair clears neither bar.
__device__ int margin(double cov, const Terms& row, const Terms& column) {
  return __double2hiint(fma(cov, column.scale, -row.bar)) & __double2hiint(fma(cov, row.scale, -column.bar));
}

/// Offers a pair to both of its windows, and returns its covariance, which a restart replaces.
__device__ __noinline__ double settle(const DeviceSeries& series, std::uint32_t i, std::uint32_t j,
                                      double cov) {
  const WindowArrays& w = series.windows;
  const double row_scale = __ldg(w.scale + i);
  const double column_scale = __ldg(w.scale + j);
  const Key row_key = series.current_key(i);
  const Key column_key = series.current_key(j);
  if ((w.kind[i] == Kind::kRestart) | (w.kind[j] == Kind::kRestart)) {
    cov = 0;
#pragma unroll 1
    for (std::uint32_t k = 0; k < w.length; ++k) cov = fma(w.deviation(i, k), w.deviation(j, k), cov);
  }
  if (row_scale == 0 || column_scale == 0) return cov;
  const Key key = series.format.make(cov * row_scale * column_scale, 0);
  auto* keys = reinterpret_cast<unsigned long long*>(series.keys);
  if ((key | j) < row_key) atomicMin(keys + i, key | j);
  if ((key | i) < column_key) atomicMin(keys + j, key | i);
  return cov;
}

/// Sums the covariances of a tile's first row. Threads take every kThreads-th, so that their reads coalesce.
__device__ void sum_first_row(const WindowArrays& w, std::uint32_t row, std::uint32_t column,
                              double* result) {
  double sums[kThreadDiagonals] = {};
  double firsts[kThreadDiagonals];
  double means[kThreadDiagonals];
  column += threadIdx.x;
#pragma unroll
  for (int d = 0; d < kThreadDiagonals; ++d) {
    firsts[d] = w.values[column + d * kThreads];
    means[d] = w.mean[column + d * kThreads];
  }
  const double* values = w.values + column;
  for (std::uint32_t k = 0; k < w.length; ++k) {
    const double deviation = w.deviation(row, k);
#pragma unroll
    for (int d = 0; d < kThreadDiagonals; ++d) {
      sums[d] = fma(deviation, __ldg(values + k + d * kThreads) - firsts[d] - means[d], sums[d]);
    }
  }
#pragma unroll
  for (int d = 0; d < kThreadDiagonals; ++d) result[threadIdx.x + d * kThreads] = sums[d];
}

/// Takes a thread's covariances through the staged rows, of which `stage` is the first.
__device__ __forceinline__ void walk_stage(const DeviceSeries& series, const Stage<kStageRows>& rows,
                                           const Stage<kBandWidth + kStageRows>& columns, std::uint32_t stage,
                                           std::uint32_t band, double (&cov)[kThreadDiagonals]) {
  const int own = static_cast<int>(threadIdx.x) * kThreadDiagonals;
  Terms held[kThreadDiagonals];
#pragma unroll
  for (int d = 0; d + 1 < kThreadDiagonals; ++d) held[d] = columns[own + d];
#pragma unroll 1
  for (int round = 0; round < kStageRows; round += kThreadDiagonals) {
#pragma unroll
    for (int step = 0; step < kThreadDiagonals; ++step) {
      const Terms row = rows[round + step];
      held[(step + kThreadDiagonals - 1) % kThreadDiagonals] =
          columns[own + round + step + kThreadDiagonals - 1];
      int all = -1;
      int margins[kThreadDiagonals];
#pragma unroll
      for (int d = 0; d < kThreadDiagonals; ++d) {
        const Terms& column = held[(step + d) % kThreadDiagonals];
        cov[d] = fma(row.swing, column.change, fma(row.change, column.swing, cov[d]));
        margins[d] = margin(cov[d], row, column);
        all &= margins[d];
      }
      if (__builtin_expect(all < 0, 1)) continue;
      const std::uint32_t i = stage + round + step;
#pragma unroll
      for (int d = 0; d < kThreadDiagonals; ++d) {
        if (margins[d] >= 0) cov[d] = settle(series, i, i + band + own + d, cov[d]);
      }
    }
  }
}

__global__ void __launch_bounds__(kThreads, 4)
    search_tiles(const __grid_constant__ DeviceSeries series, const std::uint32_t* bands) {
  __shared__ Stage<kStageRows> rows;
  __shared__ Stage<kBandWidth + kStageRows> columns;
  const std::uint32_t band = bands[blockIdx.y];
  const std::uint32_t first_row = blockIdx.x * series.height;
  const std::uint32_t end_row = min(first_row + series.height, series.windows.count - band);
  if (first_row >= end_row) return;
  const int own = static_cast<int>(threadIdx.x) * kThreadDiagonals;

  double cov[kThreadDiagonals];
  double* first_sums = &columns.steps[0].x;
  sum_first_row(series.windows, first_row, first_row + band, first_sums);
  __syncthreads();
#pragma unroll
  for (int d = 0; d < kThreadDiagonals; ++d) cov[d] = first_sums[own + d];

  for (std::uint32_t stage = first_row; stage < end_row; stage += kStageRows) {
    __syncthreads();
    rows.load(series, stage);
    columns.load(series, stage + band);
    if (stage == first_row && threadIdx.x == 0) rows.steps[0] = {};  // the sums are at that row already
    __syncthreads();

    walk_stage(series, rows, columns, stage, band, cov);
  }
}

class CudaDiagonalSearcher final : public series::DiagonalSearcher {
 public:
  std::vector<Key> search(const WindowArrays& windows, const series::PairsDone& report) override {
    cudaStream_t stream = stream_.get();
    const series::Tiling tiling(windows, kBandWidth);
    const std::size_t padded = windows.count + series::Windows::kPadding;
    const DeviceSeries series{
        .windows = {values_.upload({windows.values, padded + windows.length - 1}, stream),
                    mean_.upload({windows.mean, padded}, stream),
                    change_.upload({windows.change, padded}, stream),
                    swing_.upload({windows.swing, padded}, stream),
                    scale_.upload({windows.scale, padded}, stream),
                    kind_.upload({windows.kind, padded}, stream), windows.count, windows.length},
        .format = series::KeyFormat(windows.count),
        .keys = keys_.fill(padded, 0xff, stream),
        .height = static_cast<std::uint32_t>(ceil_div(tiling.height, kStageRows) * kStageRows)};
    if (!tiling.bands.empty()) bands_.upload(tiling.bands, stream);

    for (std::size_t first = 0, end = 0; first < tiling.bands.size(); first = end) {
      double pairs = 0;
      for (; end < tiling.bands.size() && end - first < kMaxLaunchBands && pairs < kLaunchPairs; ++end) {
        pairs += double{kBandWidth} * (windows.count - tiling.bands[end]);
      }
      const dim3 blocks(static_cast<unsigned>(ceil_div(windows.count, series.height)),
                        static_cast<unsigned>(end - first));
      search_tiles<<<blocks, kThreads, 0, stream>>>(series, bands_.get() + first);
      check(cudaGetLastError(), "launch the kernels");
      check(cudaStreamSynchronize(stream), "run the kernels");
      report(pairs);
    }
    return keys_.download(windows.count, stream);
  }

 private:
  Stream stream_ = make_stream();
  DeviceArray<double> values_, mean_, change_, swing_, scale_;
  DeviceArray<Kind> kind_;
  DeviceArray<Key> keys_;
  DeviceArray<std::uint32_t> bands_;
};

}  // namespace

std::unique_ptr<series::DiagonalSearcher> make_diagonal_searcher() {
  return std::make_unique<CudaDiagonalSearcher>();
}

}  // namespace dnaperiod::cuda
