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
  __device__ const Word* words() const { return context_.words(); }
  __device__ int last_word() const { return (last_window_ + kGroup - 1) / kGroup; }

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

/// A tile's best whole group on one side: `kSide` is -1 for before and 1 for after.
template <int kSide>
class BestGroup {
 public:
  __device__ BestGroup(const Neighbourhood& around, int tile)
      : first_(kSide < 0 ? around.group_before_reach(tile) + 1 : tile + 1),
        count_((kSide < 0 ? tile : around.group_after_reach(tile)) - first_) {}

  /// A key holds the equal bases above a number that grows towards the tile.
  __device__ void offer(int group, int equal) {
    const int number = group - first_;
    if (static_cast<unsigned>(number) < static_cast<unsigned>(count_)) {
      key_ = max(key_, equal * (1 << kNearnessBits) + (kSide < 0 ? number : kNearest - number));
    }
  }

  /// Merges the four lanes that hold one row. Where the side has no whole group, any group may come out.
  __device__ int result() {
    key_ = max(key_, __shfl_xor_sync(kAllLanes, key_, 1));
    key_ = max(key_, __shfl_xor_sync(kAllLanes, key_, 2));
    return first_ + (kSide < 0 ? key_ & kNearest : kNearest - (key_ & kNearest));
  }

 private:
  int first_;
  int count_;
  int key_ = 0;
};

/// Lane 4g gets the best groups on one side of tiles `first_tile` + g and `first_tile` + g + 8.
template <int kSide>
__device__ int2 find_best_groups(const Neighbourhood& around, int first_tile, int last_tile) {
  const int g = static_cast<int>(threadIdx.x >> 2) & 7;
  const int base = static_cast<int>(threadIdx.x) & 3;
  const Bits upper = shifted(one_hot(around[first_tile + g], base), 0, 0);
  const Bits lower = shifted(one_hot(around[first_tile + g + 8], base), 0, 0);
  BestGroup<kSide> upper_best(around, first_tile + g);
  BestGroup<kSide> lower_best(around, first_tile + g + 8);

  const int first = kSide < 0 ? around.group_before_reach(first_tile) + 1 : first_tile + 1;
  const int end = kSide < 0 ? last_tile : around.group_after_reach(last_tile);
  if (first >= end) return {first_tile, first_tile};
  const Word* words = around.words() + first;
  const Word* last_word = around.words() + around.last_word();
  std::uint64_t word = one_hot(*words, base);

  // A window's second half is the first half of the one 32 further on. It stays in its register, and for
  // every other product the tiles' halves change places instead.
  Bits windows[4];
#pragma unroll
  for (int i = 0; i < 4; ++i) windows[i].low = __funnelshift_r(low_half(word), high_half(word), 8 * i + g);
#pragma unroll 1
  for (int group = first; group < end; ++group) {
    words += static_cast<int>(words != last_word);
    const std::uint64_t next = one_hot(*words, base);
    int upper_equal = 0;
    int lower_equal = 0;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      int near[4] = {};
      int far[4] = {};
      windows[i].high = __funnelshift_r(high_half(word), low_half(next), 8 * i + g);
      add_shared_bits(near, upper, lower, windows[i]);
      windows[i].low = __funnelshift_r(low_half(next), high_half(next), 8 * i + g);
      add_shared_bits(far, {upper.high, upper.low}, {lower.high, lower.low}, windows[i]);
      upper_equal = __vimax3_s32(__vimax3_s32(upper_equal, near[0], near[1]), far[0], far[1]);
      lower_equal = __vimax3_s32(__vimax3_s32(lower_equal, near[2], near[3]), far[2], far[3]);
    }
    upper_best.offer(group, upper_equal);
    lower_best.offer(group, lower_equal);
    word = next;
  }
  return {upper_best.result(), lower_best.result()};
}

template <Kernels kKernels>
__global__ void __launch_bounds__(kThreads) profile_tiles(DeviceBatch batch) {
  const std::uint32_t warp = (blockIdx.x * kThreads + threadIdx.x) / kWarp;
  if (warp >= batch.profile_items.count) return;
  const auto [segment, number] = find_item(batch, batch.profile_items, warp);
  const Neighbourhood around(batch, segment);
  const int first_tile = static_cast<int>(segment.start_word() + number * kItemTiles);
  const int tiles = min(kItemTiles, static_cast<int>(segment.tiles - number * kItemTiles));

  constexpr bool kTensor = kKernels == Kernels::kTensor;
  const int last_tile = first_tile + tiles - 1;
  const int2 before = kTensor ? find_best_groups<-1>(around, first_tile, last_tile) : int2{};
  const int2 after = kTensor ? find_best_groups<1>(around, first_tile, last_tile) : int2{};

  for (int row = 0; row < tiles; ++row) {
    const int tile = first_tile + row;
    const Word bases = around[tile];
    const int first = around.group_before_reach(tile);
    const int last = around.group_after_reach(tile);
    int key = 0;
    if (bases.valid == low_bits(kTileLength)) {
      if constexpr (kTensor) {
        const auto of_row = [row](int2 best) {
          return __shfl_sync(kAllLanes, row < 8 ? best.x : best.y, 4 * (row % 8));
        };
        const int groups[] = {first, of_row(before), tile, of_row(after), last};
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
