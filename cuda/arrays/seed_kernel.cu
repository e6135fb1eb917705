// A block is one warp, which goes through a tile as a core would, but 32 positions at a time. Its hits wait
// in a queue until there is one for each lane to extend. Matches of different bins are then chained at once.
#include "cuda/resources.hpp"
// After what must not see the platform.
#include "cuda/arrays/engine/cells.cuh"
// After the platform.
#include "arrays/seeds/chainer.cpp"  // NOLINT(bugprone-suspicious-include)

#undef for  // rolled.cuh

namespace dnaperiod::cuda {
namespace {

using gpu_arrays::Cell, gpu_arrays::Chain, gpu_arrays::Chainer, gpu_arrays::Hit, gpu_arrays::Match,
    gpu_arrays::Planes, gpu_arrays::Range, gpu_arrays::Scale, gpu_arrays::Tile;
using gpu_arrays::kAllLanes, gpu_arrays::kScales, gpu_arrays::kStride, gpu_arrays::kWarp;

/// As a launch bound, this holds a thread to 64 registers, so that the warp finds room beside those of parts.
constexpr int kBoundingThreads = 1024;
constexpr int kScaleCount = kScales.size();
/// It has room for the hits of one step after those that wait.
constexpr int kQueue = 5 * kWarp;
/// A tile with more chains is left to the CPU.
constexpr std::uint32_t kMostChains = 11'500;
/// What the chainer's vectors take as they grow to that, beside the one by lag.
constexpr std::size_t kChainerBytes = 600 << 10;

constexpr std::uint32_t first_slot(int scale) {
  std::uint32_t slots = 0;
  for (int i = 0; i < scale; ++i) slots += kScales[i].slots();
  return slots;
}

constexpr std::size_t kTableBytes = first_slot(kScaleCount) * sizeof(std::uint32_t);

constexpr std::size_t arena_bytes(std::int32_t max_lag) {
  return kChainerBytes + ceil_div(max_lag + 1, 16) * 16 * 2 * sizeof(std::uint32_t);
}

/// The 16 bases that end at a position.
struct Window {
  std::uint32_t forward;
  std::uint32_t reverse;
  std::uint32_t non_bases;  ///< the last in the lowest bit
};

__device__ std::uint32_t spread(std::uint64_t plane) {
  auto bits = static_cast<std::uint32_t>(plane & 0xFFFF);
  bits = (bits | bits << 8) & 0x00FF00FF;
  bits = (bits | bits << 4) & 0x0F0F0F0F;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

__device__ Window window_at(const Planes& text, int last) {
  const Word word = text.from(last - 15);
  const std::uint32_t high = spread(word.high);
  const std::uint32_t low = spread(word.low);
  return {__brev(low << 1 | high), ~(high << 1 | low), __brev(~static_cast<std::uint32_t>(word.valid)) >> 16};
}

struct Shared {
  Chainer* chainer;
  Hit queue[kQueue];
};

class Warp {
 public:
  __device__ Warp(const SeedBatch& batch, Shared& shared)
      : batch_(batch), shared_(shared), memory_(batch.scratch + blockIdx.x * batch.scratch_bytes) {
    for (std::size_t i = 8 * lane_; i < kTableBytes; i += 8 * kWarp)
      gpu_arrays::put_eight_bytes(memory_ + i, 0);
    if (lane_ == 0) {
      gpu_arrays::Arena::start(memory_ + kTableBytes, arena_bytes(batch.max_lag), nullptr);
      shared.chainer = new (gpu_arrays::Arena::take(sizeof(Chainer))) Chainer(batch.max_lag);
    }
    __syncwarp();
  }

  __device__ void search(std::uint32_t number) {
    const auto [place, length] = batch_.tiles[number];
    const Planes text(batch_.words, place);
    const Tile tile{length, {place.start, place.end}};
    Chainer& chainer = *shared_.chainer;
    cells_ = write_cells(text, memory_ + kTableBytes + arena_bytes(batch_.max_lag), lane_);
    if (lane_ == 0) chainer.start(tile);
    __syncwarp();
    const Range followed = tile.followed();
    // Only the last scale's lags reach back to most of the context.
    int start = 0;
    for (; start + kWarp < followed.start - static_cast<int>(kScales[kScaleCount - 2].max_lag);
         start += kWarp)
      remember_kmers(text, start + lane_);
    for (; start < followed.end && chainer.closed().size() <= kMostChains; start += kWarp) {
      pair_kmers(text, start + lane_, followed);
      while (queued_ - extended_ >= kWarp) extend(kWarp);
    }
    extend(queued_ - extended_);
    passed_ += length;
    write_chains(batch_.shares[number]);
  }

 private:
  __device__ std::uint32_t* table(int scale) const {
    return reinterpret_cast<std::uint32_t*>(memory_) + first_slot(scale);
  }

  __device__ unsigned earlier(unsigned lanes) const { return lanes & ((1U << lane_) - 1); }
  /// The last of those before this one, or else 0.
  __device__ int lane_before(unsigned lanes) const {
    return 31 - __clz(static_cast<int>(earlier(lanes) | 1));
  }

  /// The distance from this lane's k-mer to the one before it in its slot, which it then takes.
  __device__ std::uint32_t enter(std::uint32_t* in_table, std::uint32_t slot, std::uint32_t entry,
                                 std::uint32_t held) const {
    const unsigned peers = __match_any_sync(kAllLanes, slot);
    const std::uint32_t of_peer = __shfl_sync(kAllLanes, entry, lane_before(peers));
    if (in_table == nullptr) return 0;
    if (peers >> lane_ == 1) *in_table = entry;
    return entry - (earlier(peers) != 0 ? of_peer : held);
  }

  /// Enters the k-mers of the last scale, and waits for no load.
  __device__ void remember_kmers(const Planes& text, int position) const {
    constexpr Scale kScale = kScales.back();
    const Window window = window_at(text, position);
    const std::uint32_t slot = (window.non_bases & kScale.positions_mask()) == 0
                                   ? min(kScale.slot(window.forward, window.reverse), kScale.slots())
                                   : kScale.slots();
    if (__match_any_sync(kAllLanes, slot) >> lane_ == 1 && slot < kScale.slots())
      table(kScaleCount - 1)[slot] = kScale.entry(window.forward, passed_ + position);
    __syncwarp();
  }

  __device__ void pair_kmers(const Planes& text, int position, Range followed) {
    const Window window = window_at(text, position);
    std::uint32_t slots[kScaleCount];
    std::uint32_t* in_table[kScaleCount];
    std::uint32_t lags[kScaleCount];
#pragma unroll
    for (int s = 0; s < kScaleCount; ++s) {
      const Scale scale = kScales[s];
      const std::uint32_t slot = scale.slot(window.forward, window.reverse);
      const bool is_used =
          position < followed.end && (window.non_bases & scale.positions_mask()) == 0 && slot < scale.slots();
      slots[s] = is_used ? slot : scale.slots();
      in_table[s] = is_used ? table(s) + slot : nullptr;
      lags[s] = is_used ? *in_table[s] : 0;
    }
    __syncwarp();
    int place = queued_;
#pragma unroll
    for (int s = 0; s < kScaleCount; ++s) {
      const std::uint32_t lag =
          enter(in_table[s], slots[s], kScales[s].entry(window.forward, passed_ + position), lags[s]);
      const std::uint32_t of_neighbour = __shfl_up_sync(kAllLanes, lag, 1);
      const std::uint32_t before = lane_ > 0 ? of_neighbour : last_lags_[s];
      last_lags_[s] = __shfl_sync(kAllLanes, lag, kWarp - 1);
      const bool is_hit = lag - 1 < min(kScales[s].max_lag, static_cast<std::uint32_t>(batch_.max_lag)) &&
                          (lag != before || position % kStride == 0) && position >= followed.start;
      lags[s] = is_hit ? lag : 0;
      const unsigned hits = __ballot_sync(kAllLanes, is_hit);
      place += __popc(earlier(hits));
      queued_ += __popc(hits);
    }
#pragma unroll
    for (int s = 0; s < kScaleCount; ++s) {
      if (lags[s] != 0)
        shared_.queue[place++ % kQueue] = {static_cast<std::uint32_t>(position + 1), lags[s], kScales[s].k};
    }
    __syncwarp();
  }

  __device__ void extend(int count) {
    Chainer& chainer = *shared_.chainer;
    const Hit* hit = &shared_.queue[(extended_ + lane_) % kQueue];
    const Match match = lane_ < count && !chainer.is_stale(*hit) ? match_of(cells_, *hit) : Match{};
    const bool counts = chainer.counts(match);
    // Several hits may lie in one match, and only the first adds it.
    const unsigned of_lag = __match_any_sync(kAllLanes, counts ? match.lag : 0);
    const int end_before = __shfl_sync(kAllLanes, match.copy.end, lane_before(of_lag));
    const bool is_new = counts && (earlier(of_lag) == 0 || end_before != match.copy.end);
    __syncwarp();
    if (counts && of_lag >> lane_ == 1) chainer.cover(match);
    join(is_new ? chainer.link_of(match) : Chain{});
    extended_ += count;
    __syncwarp();
  }

  /// In each round, a lane goes ahead if no earlier one still waits for one of its bins.
  __device__ void join(const Chain& link) const {
    const unsigned rivals =
        earlier(__match_any_sync(kAllLanes, link.bin / 2) | __match_any_sync(kAllLanes, (link.bin + 1) / 2));
    for (unsigned waiting = __ballot_sync(kAllLanes, link.lag != 0); waiting != 0;) {
      const bool is_ready = (waiting >> lane_ & 1) != 0 && (waiting & rivals) == 0;
      join_apart(link, is_ready ? gpu_arrays::bins_of(link.lag) : 0);
      waiting &= ~__ballot_sync(kAllLanes, is_ready);
    }
  }

  /// No two lanes have a bin in common. They take turns at replacing chains, so that twins stay together.
  __device__ void join_apart(const Chain& link, int bins) const {
    Chainer& chainer = *shared_.chainer;
    Chain twin = link;
    ++twin.bin;
    const bool is_left = bins > 0 && !chainer.try_join(link);
    const bool is_twin_left = bins > 1 && !chainer.try_join(twin);
    __syncwarp();
    for (unsigned left = __ballot_sync(kAllLanes, is_left || is_twin_left); left != 0; left &= left - 1) {
      const bool has_turn = lane_ == __ffs(static_cast<int>(left)) - 1;
      if (has_turn && is_left) chainer.replace(link);
      if (has_turn && is_twin_left) chainer.replace(twin);
      __syncwarp();
    }
  }

  __device__ void write_chains(Share& out) const {
    Chainer& chainer = *shared_.chainer;
    std::uint32_t first = 0;
    if (lane_ == 0) {
      chainer.finish();
      first = chainer.closed().size() > kMostChains
                  ? batch_.capacity
                  : atomicAdd(&batch_.shares[batch_.tile_count].count, chainer.closed().size());
    }
    __syncwarp();
    first = __shfl_sync(kAllLanes, first, 0);
    const std::uint32_t count = chainer.closed().size();
    const bool has_room = first + count <= batch_.capacity;
    for (std::uint32_t i = lane_; has_room && i < count; i += kWarp)
      batch_.chains[first + i] = pack(chainer.closed()[i]);
    if (lane_ == 0) out = {first, has_room ? count : kLeftOut};
    __syncwarp();
  }

  const SeedBatch& batch_;
  Shared& shared_;
  std::byte* memory_;  ///< the tables, the arena and the cells
  int lane_ = static_cast<int>(threadIdx.x);
  const Cell* cells_ = nullptr;
  std::uint32_t passed_ = 1;  ///< positions of all tiles so far
  std::uint32_t last_lags_[kScaleCount] = {};
  int queued_ = 0;
  int extended_ = 0;
};

/// It has no more registers than a block of describe_parts leaves behind.
__global__ void __launch_bounds__(kBoundingThreads, 1) find_seeds(const __grid_constant__ SeedBatch batch) {
  __shared__ Shared shared;
  Warp warp(batch, shared);
  for (std::uint32_t tile = blockIdx.x; tile < batch.tile_count; tile += gridDim.x) warp.search(tile);
}

}  // namespace

std::size_t seed_scratch_bytes(std::int32_t max_lag, std::size_t words) {
  return kTableBytes + arena_bytes(max_lag) + gpu_arrays::cell_bytes(words);
}

void launch_seeds(const SeedBatch& batch, unsigned warps, cudaStream_t stream) {
  find_seeds<<<warps, kWarp, 0, stream>>>(batch);
}

}  // namespace dnaperiod::cuda

/// The arena has room for all that a tile may need.
__device__ inline void dnaperiod::gpu_arrays::give_up() { __trap(); }
