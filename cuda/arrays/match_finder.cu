// A thread has a position. The CPU keeps the latest k-mer of each slot in a table; here a stable sort by slot
// puts that k-mer just before this one. The text stays in bit planes, with words of non-bases on both sides.
#include <algorithm>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "arrays/base_costs.hpp"
#include "cuda/arrays/match_finder.hpp"
#include "cuda/device_array.hpp"

namespace dnaperiod::cuda {
namespace {

using arrays::kScales;
using arrays::Match;
using arrays::Scale;

constexpr int kThreads = 256;
constexpr int kScaleCount = kScales.size();
/// Enough for a neighbourhood, and for one more word to be read beyond it.
constexpr int kPaddingWords = arrays::kNeighbourhood / 64 + 3;

struct Planes {
  const Word* words;  ///< at position 0
  int length;

  /// The 64 positions from there on.
  __device__ Word at(int position) const {
    const Word first = words[position >> 6];
    const Word second = words[(position >> 6) + 1];
    const auto join = [shift = position & 63](std::uint64_t a, std::uint64_t b) {
      return a >> shift | b << 1 << (63 - shift);
    };
    return {join(first.high, second.high), join(first.low, second.low), join(first.valid, second.valid)};
  }

  /// A bit for each of those whose base is not also `lag` before it.
  __device__ std::uint64_t mismatches(int position, int lag) const {
    const Word a = at(position);
    const Word b = at(position - lag);
    return (a.high ^ b.high) | (a.low ^ b.low) | ~(a.valid & b.valid);
  }
};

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
  const Word word = text.at(last - 15);
  const std::uint32_t high = spread(word.high);
  const std::uint32_t low = spread(word.low);
  return {__brev(low << 1 | high), ~(high << 1 | low), __brev(~static_cast<std::uint32_t>(word.valid)) >> 16};
}

__device__ int own_position() { return static_cast<int>(blockIdx.x * kThreads + threadIdx.x); }

__global__ void __launch_bounds__(kThreads)
    find_costs(Planes text, const std::uint8_t* by_count, std::uint8_t* costs) {
  const int position = own_position();
  if (position >= text.length) return;
  const Word own = text.at(position);
  const std::uint64_t high = -(own.high & 1);
  const std::uint64_t low = -(own.low & 1);
  int quarters = 0;
  constexpr int kWidth = 2 * arrays::kNeighbourhood + 1;
  for (int done = 0; done < kWidth; done += 64) {
    const Word word = text.at(position - static_cast<int>(arrays::kNeighbourhood) + done);
    const std::uint64_t inside = low_bits(kWidth - done);
    quarters += 4 * __popcll(~((word.high ^ high) | (word.low ^ low)) & word.valid & inside) +
                __popcll(~word.valid & inside);
  }
  costs[position] = by_count[quarters];
}

__global__ void __launch_bounds__(kThreads)
    find_slots(Planes text, Scale scale, std::uint32_t* slots, int* positions) {
  const int position = own_position();
  if (position >= text.length) return;
  const Window window = window_at(text, position);
  const bool has_bases = (window.non_bases & scale.positions_mask()) == 0;
  slots[position] =
      has_bases ? min(scale.slot(window.forward, window.reverse), scale.slots()) : scale.slots();
  positions[position] = position;
}

/// Takes the positions sorted by slot. A lag is 0 if there is no pair.
__global__ void __launch_bounds__(kThreads) find_lags(Planes text, Scale scale, const std::uint32_t* slots,
                                                      const int* positions, std::uint32_t* lags) {
  const int i = own_position();
  if (i >= text.length) return;
  const auto entry = [&](int at) { return scale.entry(window_at(text, at).forward, at); };
  std::uint32_t lag = 0;
  if (i > 0 && slots[i] == slots[i - 1] && slots[i] < scale.slots())
    lag = entry(positions[i]) - entry(positions[i - 1]);
  lags[positions[i]] = lag <= scale.max_lag ? lag : 0;
}

struct Pairs {
  const std::uint32_t* lags;  ///< by scale, then by position
  int length;
  int first;
  int count;  ///< of the wanted positions
  int k[kScaleCount];

  /// The lag of the pair at a position, or 0 if there is none to follow up.
  __device__ int lag(int scale, int position) const {
    const std::uint32_t* here = lags + static_cast<std::size_t>(scale) * length + position;
    const bool is_new = position % arrays::kStride == 0 || here[0] != here[-1];
    return is_new && here[0] <= static_cast<std::uint32_t>(position) ? static_cast<int>(here[0]) : 0;
  }
};

/// One more count follows those of the wanted positions, so that their scan ends with the total.
__global__ void __launch_bounds__(kThreads) count_pairs(Pairs pairs, int* counts) {
  const int i = own_position();
  if (i > pairs.count) return;
  int count = 0;
  for (int scale = 0; scale < kScaleCount && i < pairs.count; ++scale)
    count += pairs.lag(scale, pairs.first + i) != 0;
  counts[i] = count;
}

__device__ Match whole_match(const Planes& text, const std::uint8_t* costs, int after, int lag, int k) {
  int start = after;
  int end = after;
  std::uint64_t unequal = 0;
  while ((unequal = text.mismatches(end, lag)) == 0) end += 64;
  end += __ffsll(static_cast<long long>(unequal)) - 1;
  while ((unequal = text.mismatches(start - 64, lag)) == 0) start -= 64;
  start -= __clzll(static_cast<long long>(unequal));
  if (start + k > after) return {};
  std::uint32_t steps = 0;
  for (int i = start; i < end && end - start < arrays::kLongMatch; ++i) steps += costs[i] + costs[i - lag];
  return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end), static_cast<std::uint32_t>(lag),
          static_cast<std::uint32_t>(steps * arrays::kCostStep / 2)};
}

__global__ void __launch_bounds__(kThreads)
    write_matches(Planes text, Pairs pairs, const std::uint8_t* costs, const int* places, Match* matches) {
  const int i = own_position();
  if (i >= pairs.count) return;
  Match* next = matches + places[i];
  for (int scale = 0; scale < kScaleCount; ++scale) {
    if (const int lag = pairs.lag(scale, pairs.first + i))
      *next++ = whole_match(text, costs, pairs.first + i + 1, lag, pairs.k[scale]);
  }
}

unsigned blocks_for(int threads) { return static_cast<unsigned>(ceil_div(threads, kThreads)); }

class CudaMatchFinder final : public arrays::MatchFinder {
 public:
  std::span<const Match> find(std::span<const Word> words, arrays::Position length, arrays::Range wanted,
                              arrays::Position max_lag) override {
    if (wanted.length() <= 0) return {};
    const Planes text = upload(words.first(words_for(length)), static_cast<int>(length));
    find_costs<<<blocks_for(text.length), kThreads, 0, stream_.get()>>>(
        text, by_count_.upload(arrays::kStepsByCount, stream_.get()), costs_.reserve(length));
    Pairs pairs{lags_.reserve(kScaleCount * length),
                text.length,
                static_cast<int>(wanted.start),
                static_cast<int>(wanted.length()),
                {}};
    for (int i = 0; i < kScaleCount; ++i) {
      Scale scale = kScales[i];
      scale.max_lag = std::min(scale.max_lag, static_cast<std::uint32_t>(max_lag));
      pair_kmers(text, scale, lags_.get() + i * length);
      pairs.k[i] = scale.k;
    }

    const std::size_t total = place_matches(pairs);
    if (total == 0) return {};
    matches_.reserve(total * sizeof(Match));
    write_matches<<<blocks_for(pairs.count), kThreads, 0, stream_.get()>>>(
        text, pairs, costs_.get(), places_.get(), matches_.device<Match>(0));
    download(matches_.host(0), matches_.device(0), total * sizeof(Match));
    return {matches_.host<Match>(0), total};
  }

 private:
  Planes upload(std::span<const Word> words, int length) {
    const std::size_t bytes = (words.size() + 2 * kPaddingWords) * sizeof(Word);
    words_.reserve(bytes);
    Word* staged = std::fill_n(words_.host<Word>(0), kPaddingWords, Word{});
    std::fill_n(std::copy_n(words.data(), words.size(), staged), kPaddingWords, Word{});
    check(cudaMemcpyAsync(words_.device(0), words_.host(0), bytes, cudaMemcpyHostToDevice, stream_.get()),
          "copy to the GPU");
    return {words_.device<Word>(0) + kPaddingWords, length};
  }

  /// Calls one of CUB's algorithms, first for the size of its scratch memory.
  template <typename Algorithm>
  void with_scratch(const Algorithm& algorithm) {
    std::size_t bytes = 0;
    check(algorithm(nullptr, bytes), "plan a kernel");
    check(algorithm(scratch_.reserve(bytes), bytes), "launch a kernel");
  }

  void pair_kmers(const Planes& text, const Scale& scale, std::uint32_t* lags) {
    const std::size_t count = text.length;
    cub::DoubleBuffer<std::uint32_t> slots(slots_.reserve(2 * count), nullptr);
    cub::DoubleBuffer<int> positions(positions_.reserve(2 * count), nullptr);
    slots.d_buffers[1] = slots_.get() + count;
    positions.d_buffers[1] = positions_.get() + count;
    const unsigned blocks = blocks_for(text.length);
    find_slots<<<blocks, kThreads, 0, stream_.get()>>>(text, scale, slots.Current(), positions.Current());
    with_scratch([&](void* scratch, std::size_t& bytes) {
      return cub::DeviceRadixSort::SortPairs(scratch, bytes, slots, positions, text.length, 0,
                                             scale.slot_bits + 1, stream_.get());
    });
    find_lags<<<blocks, kThreads, 0, stream_.get()>>>(text, scale, slots.Current(), positions.Current(),
                                                      lags);
  }

  /// Finds where each position's matches go, and returns how many there are.
  std::size_t place_matches(const Pairs& pairs) {
    int* places = places_.reserve(pairs.count + 1);
    count_pairs<<<blocks_for(pairs.count + 1), kThreads, 0, stream_.get()>>>(pairs, places);
    with_scratch([&](void* scratch, std::size_t& bytes) {
      return cub::DeviceScan::ExclusiveSum(scratch, bytes, places, places, pairs.count + 1, stream_.get());
    });
    // The text has been copied by then, so its pinned memory is free.
    download(words_.host(0), places + pairs.count, sizeof(int));
    return *words_.host<int>(0);
  }

  /// The thread sleeps meanwhile, since the other workers have use for its core.
  void download(void* to, const void* from, std::size_t bytes) {
    check(cudaGetLastError(), "launch the kernels");
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream_.get()), "copy from the GPU");
    check(cudaEventRecord(done_.get(), stream_.get()), "record an event");
    check(cudaEventSynchronize(done_.get()), "run the kernels");
  }

  Stream stream_ = make_stream();
  Event done_ = make_event(cudaEventBlockingSync | cudaEventDisableTiming);
  MirroredBuffer words_;
  MirroredBuffer matches_;
  DeviceArray<std::uint8_t> by_count_;
  DeviceArray<std::uint8_t> costs_;
  DeviceArray<std::uint32_t> slots_;
  DeviceArray<int> positions_;
  DeviceArray<std::uint32_t> lags_;
  DeviceArray<int> places_;
  DeviceArray<std::byte> scratch_;
};

}  // namespace

std::unique_ptr<arrays::MatchFinder> make_match_finder() { return std::make_unique<CudaMatchFinder>(); }

}  // namespace dnaperiod::cuda
