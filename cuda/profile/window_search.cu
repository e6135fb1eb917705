// The exact pass of the DNA profile, by population count. Some warps share a query, and take its candidates
// a word at a time, two to a lane.
#include "cuda/device_tools.cuh"
#include "cuda/profile/search_kernels.hpp"

namespace dnaperiod::cuda {
namespace {

using profile::Key;
using profile::Range;

constexpr int kWarps = 4;

/// A query gets one more warp for this many candidates, up to the height of a grid.
constexpr std::int64_t kWarpWindows = 1 << 15;
constexpr std::int64_t kMaxWarpsPerQuery = 65535;

__device__ int equal_bases(const Word& bases, const Word& first, const Word& second, int shift) {
  const Bits high = shifted(first.high, second.high, shift);
  const Bits low = shifted(first.low, second.low, shift);
  const Bits valid = shifted(first.valid, second.valid, shift);
  return __popc(valid.low & low_half(bases.valid) &
                ~((high.low ^ low_half(bases.high)) | (low.low ^ low_half(bases.low)))) +
         __popc(valid.high & high_half(bases.valid) &
                ~((high.high ^ high_half(bases.high)) | (low.high ^ high_half(bases.low))));
}

/// The best key among this lane's share of `range`; 0 if it has no candidate there.
__device__ Key search_range(const DeviceSearch& search, std::uint32_t query, Range range) {
  if (range.size() == 0) return 0;
  const auto parts = static_cast<int>(words_for(search.window));
  const Word* bases = search.bases + query * parts;
  const std::int64_t centre = search.queries[query].centre;
  const auto lane = static_cast<int>(threadIdx.x % kWarp);
  Key best = 0;
  for (std::size_t word = range.first / kWordLength + blockIdx.y; word < words_for(range.end);
       word += gridDim.y) {
    int equal[2] = {};
    Word first = search.words[word];
#pragma unroll 1
    for (int part = 0; part < parts; ++part) {
      const Word second = search.words[word + part + 1];
      equal[0] += equal_bases(bases[part], first, second, lane);
      equal[1] += equal_bases(bases[part], first, second, lane + kWarp);
      first = second;
    }
    if (max(equal[0], equal[1]) < profile::equal_in(best)) continue;
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      const int bit = half * kWarp + lane;
      const auto start = static_cast<std::int64_t>(word * kWordLength + bit);
      if (start >= range.first && start < range.end && (search.starts[word] >> bit & 1) != 0) {
        best = max(best, profile::make_key(equal[half], start - centre));
      }
    }
  }
  return best;
}

__global__ void __launch_bounds__(kWarps* kWarp) search_windows(const DeviceSearch search) {
  const std::uint32_t index = blockIdx.x * kWarps + threadIdx.x / kWarp;
  if (index >= search.query_count) return;
  const profile::Query query = search.queries[index];
  Key best = query.nearest();
#pragma unroll
  for (int side = 0; side < 2; ++side) {
    const Range open = side == 0 ? query.before : query.after;
    const Range groups = search.panels[index / panel_queries(search.window)].groups[side];
    if (groups.size() == 0) {
      best = max(best, search_range(search, index, open));
      continue;
    }
    const std::int64_t passed = profile::offset_in(search.best_groups[2 * index + side]);
    const std::int64_t group = side == 0 ? groups.end - 1 - passed : groups.first + passed;
    best = max(best, search_range(search, index, {open.first, groups.first * kGroupWindows}));
    best = max(best, search_range(search, index, {group * kGroupWindows, (group + 1) * kGroupWindows}));
    best = max(best, search_range(search, index, {groups.end * kGroupWindows, open.end}));
  }
  for (int distance = kWarp / 2; distance > 0; distance /= 2) {
    best = max(best, __shfl_xor_sync(kAllLanes, best, distance));
  }
  if (threadIdx.x % kWarp == 0) raise_key(&search.keys[index], best);
}

}  // namespace

void launch_window_search(const DeviceSearch& search, std::int64_t most_windows, cudaStream_t stream) {
  const dim3 blocks(static_cast<unsigned>(ceil_div(search.query_count, kWarps)),
                    static_cast<unsigned>(std::min(1 + most_windows / kWarpWindows, kMaxWarpsPerQuery)));
  search_windows<<<blocks, kWarps * kWarp, 0, stream>>>(search);
}

}  // namespace dnaperiod::cuda
