// The screen of counts/screen.hpp. A block of threads takes a segment: it sums the matches along the lags in
// shared memory, and then each warp takes blocks of lags in turn. Without non-bases the pairs need no
// counting.
#include <cub/block/block_scan.cuh>

#include "cuda/device_tools.cuh"

namespace dnaperiod::cuda {
namespace {

constexpr int kThreads = 256;
constexpr int kThreadLags = 4;

using Scan = cub::BlockScan<std::uint32_t, kThreads>;

/// A gapless region's totals over the lags from `first` to `last`, which may lie outside its histogram.
struct Totals {
  const std::uint32_t* sums;
  int lags;
  int length;

  __device__ std::uint64_t matches(int first, int last) const {
    return sums[min(last, lags)] - sums[max(first, 1) - 1];
  }
  __device__ std::uint64_t pairs(int first, int last) const {
    first = max(first, 1);
    last = min(last, lags);
    return static_cast<std::uint64_t>(last - first + 1) *
           static_cast<std::uint32_t>(2 * (length - 1) - first - last) / 2;
  }
};

/// Makes `sums[lag]` the total of the matches up to that lag.
__device__ void sum_matches(const std::uint32_t* matches, int lags, std::uint32_t* sums) {
  __shared__ Scan::TempStorage storage;
  const int thread = static_cast<int>(threadIdx.x);
  if (thread == 0) sums[0] = 0;
  std::uint32_t before = 0;
  for (int round = 0; round < lags; round += kThreads * kThreadLags) {
    const int first = round + thread * kThreadLags;
    std::uint32_t own[kThreadLags];
    for (int i = 0; i < kThreadLags; ++i) own[i] = first + i < lags ? matches[first + i] : 0;
    std::uint32_t added = 0;
    Scan(storage).InclusiveSum(own, own, added);
    for (int i = 0; i < kThreadLags && first + i < lags; ++i) sums[first + i + 1] = before + own[i];
    before += added;
    __syncthreads();
  }
}

__global__ void __launch_bounds__(kThreads) screen(DeviceBatch batch) {
  __shared__ std::uint32_t sums[Screen::kMaxLags + 1];
  const Segment segment = batch.segments[blockIdx.x];
  // Only a whole region is as long as its context.
  if (batch.summaries[blockIdx.x].valid_bases != segment.context_length || segment.lags > Screen::kMaxLags ||
      segment.length > Screen::kMaxLength)
    return;

  const Totals totals{sums, static_cast<int>(segment.lags), static_cast<int>(segment.length)};
  const int thread = static_cast<int>(threadIdx.x);
  sum_matches(batch.matches + segment.first_lag, totals.lags, sums);

  Screen& result = batch.screens[blockIdx.x];
  if (thread == 0) result.is_known = 1;
  const int last_lag = last_screened_lag(segment.length, segment.lags);
  const int lane = thread % kWarp;
  for (int number = thread / kWarp;; number += kThreads / kWarp) {
    const LagBlock block = LagBlock::numbered(number, last_lag);
    if (block.is_empty()) return;
    // Lane n works out the bar of level n.
    const int own_radius = radius_of_level(min(lane, Screen::kLevels - 1));
    const int middle = block.middle();
    const int surround = block.surround(own_radius);
    const std::uint64_t own_bar =
        screen_bar(block, own_radius, totals.matches(middle - surround, middle + surround),
                   totals.pairs(middle - surround, middle + surround), totals.pairs(middle, middle));
    for (int level = 0; level < Screen::kLevels && block.admits(radius_of_level(level)); ++level) {
      const std::uint64_t bar = __shfl_sync(kAllLanes, own_bar, level);
      const int radius = radius_of_level(level);
      const int step = max(1, radius / 2);
      bool passes = false;
      for (int lag = block.first + lane * step; lag <= block.last; lag += kWarp * step)
        passes |= totals.matches(lag - radius, lag + radius) * kBarScale >
                  bar * totals.pairs(lag - radius, lag + radius);
      if (__any_sync(kAllLanes, passes) && lane == 0)
        atomicOr(reinterpret_cast<unsigned long long*>(&result.blocks[level]), 1ULL << number);
    }
  }
}

}  // namespace

void launch_screen(const DeviceBatch& batch, cudaStream_t stream) {
  if (batch.settings.wants_screen) screen<<<batch.segment_count, kThreads, 0, stream>>>(batch);
}

}  // namespace dnaperiod::cuda
