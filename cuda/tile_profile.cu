// The tile profile. A warp takes 16 tiles, and the candidate windows in groups: the 64 that start in one
// word.
//
// In one-hot form a window has 256 bits, so one tensor-core product compares 16 tiles with 8 windows. That
// pass only notes each tile's best group on either side. Those two, and the three groups that are partly out
// of reach, are then searched window by window. Without tensor cores every group is searched in that way.
#include "cuda/device_tools.cuh"

namespace dnaperiod::cuda {
namespace {

constexpr int kItemTiles = 16;
constexpr int kThreads = 4 * kWarp;
constexpr int kGroup = kWordLength;

/// A window's key holds its equal bases above its nearness, so that the highest key is the best window.
constexpr int kNearnessBits = 21;
constexpr int kNearest = (1 << kNearnessBits) - 1;
static_assert(2 * kMaxPeriodLimit + 1 < kNearest);

__device__ int warp_max(int value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_max_sync(kAllLanes, value);
#else
  for (int distance = kWarp / 2; distance > 0; distance /= 2) {
    value = max(value, __shfl_xor_sync(kAllLanes, value, distance));
  }
  return value;
#endif
}

/// A segment as the profile sees it. Tiles and groups are both numbered by their word in the context.
class Neighbourhood {
 public:
  __device__ Neighbourhood(const DeviceBatch& batch, const Segment& segment)
      : context_(batch, segment),
        reach_(static_cast<int>(batch.settings.reach)),
        last_window_(static_cast<int>(segment.context_length) - kGroup) {}

  __device__ Word operator[](int word) const { return context_[word]; }

  /// The groups between these two, other than the tile's own, hold nothing but candidates.
  __device__ int group_before_reach(int tile) const { return max(0, tile - reach_ / kGroup) - 1; }
  __device__ int group_after_reach(int tile) const {
    return max(tile + 1, min(tile + (reach_ + 1) / kGroup, (last_window_ + 1) / kGroup));
  }

  /// The best key among this lane's two windows of a group; 0 if neither is a candidate.
  __device__ int search(int tile, const Word& bases, int group) const {
    const Word first = context_[group];
    const Word second = context_[group + 1];
    int best = 0;
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      const int shift = half * kWarp + static_cast<int>(threadIdx.x % kWarp);
      const Bits high = shifted(first.high, second.high, shift);
      const Bits low = shifted(first.low, second.low, shift);
      const Bits valid = shifted(first.valid, second.valid, shift);
      const int equal =
          __popc(valid.low & ~((high.low ^ low_half(bases.high)) | (low.low ^ low_half(bases.low)))) +
          __popc(valid.high & ~((high.high ^ high_half(bases.high)) | (low.high ^ high_half(bases.low))));
      const int window = group * kGroup + shift;
      const int offset = window - tile * kGroup;
      if (window >= 0 && window <= last_window_ && offset != 0 && abs(offset) <= reach_) {
        best =
            max(best, (equal << kNearnessBits) + kNearest - 2 * abs(offset) - static_cast<int>(offset > 0));
      }
    }
    return best;
  }

 private:
  Context context_;
  int reach_;
  int last_window_;
};

__device__ TileMatch match_from(int key) {
  const int rank = kNearest - (key & kNearest);
  return key == 0 ? TileMatch{} : make_tile_match(rank % 2 == 0 ? -rank / 2 : rank / 2, key >> kNearnessBits);
}

/// A tile's best whole group on each side, as keys like those of windows.
class BestGroups {
 public:
  __device__ BestGroups(const Neighbourhood& around, int tile)
      : tile_(tile), first_(around.group_before_reach(tile) + 1), end_(around.group_after_reach(tile)) {}

  __device__ void offer(int group, int equal) {
    const int key = (equal << kNearnessBits) + kNearest - abs(group - tile_);
    if (group >= first_ && group < tile_) before_ = max(before_, key);
    if (group > tile_ && group < end_) after_ = max(after_, key);
  }

  /// Merges the four lanes that hold one row, and gives the two groups: the tile's own where there is none.
  __device__ int2 result() {
    for (int distance = 1; distance <= 2; ++distance) {
      before_ = max(before_, __shfl_xor_sync(kAllLanes, before_, distance));
      after_ = max(after_, __shfl_xor_sync(kAllLanes, after_, distance));
    }
    return {tile_ - distance_in(before_), tile_ + distance_in(after_)};
  }

 private:
  __device__ static int distance_in(int key) { return key == 0 ? 0 : kNearest - (key & kNearest); }

  int tile_;
  int first_;
  int end_;
  int before_ = 0;
  int after_ = 0;
};

/// Lane 4g gets the best groups of tiles `first_tile` + g (`upper`) and `first_tile` + g + 8 (`lower`).
__device__ void find_best_groups(const Neighbourhood& around, int first_tile, int tiles, int2& upper,
                                 int2& lower) {
  const int g = static_cast<int>(threadIdx.x >> 2) & 7;
  const int base = static_cast<int>(threadIdx.x) & 3;
  const Bits upper_row = shifted(one_hot(around[first_tile + g], base), 0, 0);
  const Bits lower_row = shifted(one_hot(around[first_tile + g + 8], base), 0, 0);
  BestGroups upper_best(around, first_tile + g);
  BestGroups lower_best(around, first_tile + g + 8);

  const int first = around.group_before_reach(first_tile) + 1;
  const int end = around.group_after_reach(first_tile + tiles - 1);
  std::uint64_t word = one_hot(around[first], base);
#pragma unroll 2
  for (int group = first; group < end; ++group) {
    const std::uint64_t next = one_hot(around[group + 1], base);
    int upper_equal = 0;
    int lower_equal = 0;
#pragma unroll
    for (int shift = 0; shift < kGroup; shift += 8) {
      int equal[4] = {};
      add_shared_bits(equal, upper_row, lower_row, shifted(word, next, shift + g));
      upper_equal = __vimax3_s32(upper_equal, equal[0], equal[1]);
      lower_equal = __vimax3_s32(lower_equal, equal[2], equal[3]);
    }
    upper_best.offer(group, upper_equal);
    lower_best.offer(group, lower_equal);
    word = next;
  }
  upper = upper_best.result();
  lower = lower_best.result();
}

template <Kernels kKernels>
__global__ void __launch_bounds__(kThreads) profile_tiles(DeviceBatch batch) {
  const std::uint32_t warp = (blockIdx.x * kThreads + threadIdx.x) / kWarp;
  if (warp >= batch.profile_items.count) return;
  const auto [segment, number] = find_item(batch, batch.profile_items, warp);
  const Neighbourhood around(batch, segment);
  const int first_tile = static_cast<int>(segment.start_word() + number * kItemTiles);
  const int tiles = min(kItemTiles, static_cast<int>(segment.tiles - number * kItemTiles));

  int2 upper{};
  int2 lower{};
  if constexpr (kKernels == Kernels::kTensor) find_best_groups(around, first_tile, tiles, upper, lower);

  for (int row = 0; row < tiles; ++row) {
    const int tile = first_tile + row;
    const Word bases = around[tile];
    const int first = around.group_before_reach(tile);
    const int last = around.group_after_reach(tile);
    int key = 0;
    if (bases.valid == low_bits(kTileLength)) {
      if constexpr (kKernels == Kernels::kTensor) {
        const int2 best = row < 8 ? upper : lower;
        const int groups[] = {first, __shfl_sync(kAllLanes, best.x, 4 * (row % 8)), tile,
                              __shfl_sync(kAllLanes, best.y, 4 * (row % 8)), last};
        for (const int group : groups) key = max(key, around.search(tile, bases, group));
      } else {
        for (int group = first; group <= last; ++group) key = max(key, around.search(tile, bases, group));
      }
    }
    key = warp_max(key);
    if (threadIdx.x % kWarp == 0)
      batch.tiles[segment.first_tile + number * kItemTiles + row] = match_from(key);
  }
}

}  // namespace

std::uint32_t profile_items(const Segment& segment) { return (segment.tiles + kItemTiles - 1) / kItemTiles; }

void launch_tile_profile(const DeviceBatch& batch, Kernels kernels, cudaStream_t stream) {
  const auto blocks = static_cast<unsigned>(ceil_div(batch.profile_items.count, kThreads / kWarp));
  if (blocks == 0) return;
  if (kernels == Kernels::kTensor) {
    profile_tiles<Kernels::kTensor><<<blocks, kThreads, 0, stream>>>(batch);
  } else {
    profile_tiles<Kernels::kPopc><<<blocks, kThreads, 0, stream>>>(batch);
  }
}

}  // namespace dnaperiod::cuda
