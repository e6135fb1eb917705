// The scan, reduction and selection kernels. A block takes a segment, so they are segmented by nature, and
// share one launch. They read one value for every 64 positions, and run beside the large kernels of other
// streams.
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include "counts/extreme_keys.hpp"
#include "cuda/device_tools.cuh"

namespace dnaperiod::cuda {
namespace {

constexpr std::uint32_t kThreads = 256;
constexpr std::uint32_t kThreadTiles = 8;

/// What each thread gathers, and the block then reduces.
struct Totals {
  std::uint32_t valid_bases = 0;
  std::uint32_t gc_bases = 0;
  std::uint32_t leading_run = 0;
  std::uint32_t longest_run = 0;
  std::uint32_t trailing_run = 0;
  ExtremeKeys extremes;
};

struct MergeTotals {
  __device__ Totals operator()(const Totals& a, const Totals& b) const {
    return {a.valid_bases + b.valid_bases,       a.gc_bases + b.gc_bases,
            max(a.leading_run, b.leading_run),   max(a.longest_run, b.longest_run),
            max(a.trailing_run, b.trailing_run), a.extremes.merged(b.extremes)};
  }
};

struct Larger {
  __device__ std::uint32_t operator()(std::uint32_t a, std::uint32_t b) const { return max(a, b); }
};

using Reduce = cub::BlockReduce<Totals, kThreads>;
using Scan = cub::BlockScan<std::uint32_t, kThreads>;
using Counts = std::uint32_t[kTileLength + 1];

__device__ void count_bases(const Word* words, std::uint32_t count, Totals& totals) {
#pragma unroll 8
  for (std::uint32_t i = threadIdx.x; i < count; i += kThreads) {
    totals.valid_bases += __popcll(words[i].valid);
    totals.gc_bases += __popcll(words[i].high ^ words[i].low);
  }
}

/// A run of repeat tiles starts after the last other tile, which a running maximum finds for every tile.
__device__ void scan_tiles(const TileMatch* tiles, std::uint32_t count, int min_equal,
                           Scan::TempStorage& storage, Counts& identities, Totals& totals) {
  std::uint32_t earlier_start = 0;
  for (std::uint32_t round = 0; round < count; round += kThreads * kThreadTiles) {
    const std::uint32_t first = round + threadIdx.x * kThreadTiles;
    std::uint32_t run_starts[kThreadTiles];
    for (std::uint32_t i = 0; i < kThreadTiles; ++i) {
      const TileMatch match = first + i < count ? tiles[first + i] : TileMatch{};
      run_starts[i] = match.is_repeat(min_equal) ? earlier_start : first + i + 1;
      totals.extremes = totals.extremes.merged(ExtremeKeys::of(match, first + i));
      if (match.scored()) atomicAdd(&identities[match.equal], 1);
    }
    Scan(storage).InclusiveScan(run_starts, run_starts, Larger{}, earlier_start);
    __syncthreads();
    for (std::uint32_t i = 0; i < kThreadTiles; ++i) {
      const std::uint32_t run = first + i + 1 - run_starts[i];
      totals.longest_run = max(totals.longest_run, run);
      if (run_starts[i] == 0) totals.leading_run = run;
      if (first + i + 1 == count) totals.trailing_run = run;
    }
  }
}

__global__ void __launch_bounds__(kThreads) summarise(DeviceBatch batch) {
  __shared__ Scan::TempStorage scan_storage;
  __shared__ Reduce::TempStorage reduce_storage;
  __shared__ Counts identities;
  const Segment segment = batch.segments[blockIdx.x];
  if (threadIdx.x <= kTileLength) identities[threadIdx.x] = 0;
  __syncthreads();

  Totals own;
  count_bases(batch.words + segment.first_word + segment.start_word(), segment.own_words(), own);
  scan_tiles(batch.tiles + segment.first_tile, segment.tiles, static_cast<int>(batch.settings.min_equal),
             scan_storage, identities, own);
  const Totals totals = Reduce(reduce_storage).Reduce(own, MergeTotals{});

  Summary& summary = batch.summaries[blockIdx.x];
  if (threadIdx.x <= kTileLength) summary.identities[threadIdx.x] = identities[threadIdx.x];
  __syncthreads();
  if (threadIdx.x != 0) return;
  summary.valid_bases = totals.valid_bases;
  summary.gc_bases = totals.gc_bases;
  summary.tiles = segment.tiles;
  summary.runs = {totals.leading_run, totals.longest_run, totals.trailing_run};
  summary.best = totals.extremes.best_tile();
  summary.worst = totals.extremes.worst_tile();
  std::uint32_t scored = 0;
  for (const std::uint32_t tiles : identities) scored += tiles;
  summary.scored_tiles = scored;
  summary.median = kth_smallest(summary.identities, median_rank(scored));
}

}  // namespace

void launch_summaries(const DeviceBatch& batch, cudaStream_t stream) {
  summarise<<<batch.segment_count, kThreads, 0, stream>>>(batch);
}

cudaError_t probe_kernels() {
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, summarise);
}

}  // namespace dnaperiod::cuda
