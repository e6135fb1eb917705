// The tensor-core pass of the DNA profile. A warp takes one panel and a slice of its groups on one side.
//
// One product compares 64 positions of 16 queries and 8 candidates. All that is kept of it is a running
// maximum for each row, at two instructions a product, so the tensor cores set the pace.
#include "cuda/device_tools.cuh"
#include "cuda/profile/search_kernels.hpp"

namespace dnaperiod::cuda {
namespace {

constexpr int kWarps = 4;
constexpr int kGroupWords = kGroupWindows / kWordLength;

/// Enough to hide the loading of a panel, and few enough that the last warps end together.
constexpr int kSliceBits = 6;
constexpr int kSliceGroups = 1 << kSliceBits;

/// The products of a word of candidates: each takes every eighth.
constexpr int kShifts = kWordLength / 8;

/// The base that a lane supplies to a product, and the row or column.
__device__ int own_base() { return static_cast<int>(threadIdx.x % 4); }
__device__ int column() { return static_cast<int>(threadIdx.x % kWarp / 4); }

/// A warp's groups in shared memory, so that no product waits for a load from the device's.
struct Slice {
  std::uint64_t planes[kSliceGroups * kGroupWords + words_for(profile::kMaxWindow)][4];
  bool is_open[kSliceGroups];  ///< a window may start anywhere in the group

  __device__ void load(const DeviceSearch& search, std::int64_t first_group, int groups) {
    const Word* words = search.words + first_group * kGroupWords;
    const auto count = static_cast<int>(groups * kGroupWords + words_for(search.window));
    const auto lane = static_cast<int>(threadIdx.x % kWarp);
#pragma unroll 3
    for (int i = lane; i < count; i += kWarp) {
      const Word word = words[i];
      for (int base = 0; base < 4; ++base) planes[i][base] = one_hot(word, base);
    }
    for (int group = lane; group < groups; group += kWarp) {
      std::uint64_t allowed = ~std::uint64_t{0};
      for (int i = 0; i < kGroupWords; ++i) allowed &= search.starts[(first_group + group) * kGroupWords + i];
      is_open[group] = ~allowed == 0;
    }
    __syncwarp();
  }
};

/// A lane's share of a panel: one base of every eighth query. kLong is for windows of more than one word.
template <bool kLong>
class PanelRows {
 public:
  static constexpr int kRows = panel_queries(kLong ? profile::kMaxWindow : kWordLength) / 8;

  __device__ explicit PanelRows(const DeviceSearch& search)
      : search_(search), words_(static_cast<int>(words_for(search.window))) {
    if constexpr (!kLong) load_rows(0);
  }

  /// The query in a row. Rows past the last query repeat it.
  __device__ std::uint32_t query(int row) const {
    return min(search_.query_count - 1, (blockIdx.y * kRows + row) * 8 + column());
  }

  /// Raises `most` to each row's most equal bases among this lane's share of the candidates in a group.
  /// `starts` are those of the slice.
  __device__ void compare_group(const Slice& slice, const std::uint64_t* starts, int group,
                                int (&most)[kRows]) {
    constexpr int kUnrolledWords = kLong ? 1 : kGroupWords;
    const int first = group * kGroupWords;
    if (slice.is_open[group]) {
#pragma unroll kUnrolledWords
      for (int i = 0; i < kGroupWords; ++i) compare_word(slice, first + i, ~std::uint64_t{0}, most);
    } else {
#pragma unroll 1
      for (int i = 0; i < kGroupWords; ++i) compare_word(slice, first + i, starts[first + i], most);
    }
  }

 private:
  __device__ void load_rows(int part) {
#pragma unroll
    for (int row = 0; row < kRows; ++row) {
      const Word* word = search_.bases + query(row) * words_ + part;
      rows_[row] =
          shifted(one_hot({__ldg(&word->high), __ldg(&word->low), __ldg(&word->valid)}, own_base()), 0, 0);
    }
  }

  /// This lane's candidate for one product: nothing if no window may start there.
  __device__ static Bits candidate(std::uint64_t first, std::uint64_t second, std::uint64_t allowed,
                                   int shift) {
    const Bits bits = shifted(first, second, 8 * shift + column());
    return (~allowed >> (8 * shift + column()) & 1) == 0 ? bits : Bits{};
  }

  __device__ __forceinline__ void compare_word(const Slice& slice, int word, std::uint64_t allowed,
                                               int (&most)[kRows]) {
    const auto keep = [&most](int row, const int(&equal)[4]) {
      most[row] = __vimax3_s32(most[row], equal[0], equal[1]);
      most[row + 1] = __vimax3_s32(most[row + 1], equal[2], equal[3]);
    };
    if constexpr (kLong) {
      std::uint64_t first = slice.planes[word][own_base()];
      int equal[kShifts][kRows / 2][4] = {};
      for (int part = 0; part < words_; ++part) {
        load_rows(part);
        const std::uint64_t second = slice.planes[word + part + 1][own_base()];
#pragma unroll
        for (int shift = 0; shift < kShifts; ++shift) {
          const Bits bits = candidate(first, second, allowed, shift);
#pragma unroll
          for (int row = 0; row < kRows; row += 2)
            add_shared_bits(equal[shift][row / 2], rows_[row], rows_[row + 1], bits);
        }
        first = second;
      }
#pragma unroll
      for (int i = 0; i < kShifts * kRows; i += 2) keep(i % kRows, equal[i / kRows][i % kRows / 2]);
    } else {
      const std::uint64_t first = slice.planes[word][own_base()];
      const std::uint64_t second = slice.planes[word + 1][own_base()];
#pragma unroll
      for (int shift = 0; shift < kShifts; ++shift) {
        const Bits bits = candidate(first, second, allowed, shift);
#pragma unroll
        for (int row = 0; row < kRows; row += 2) {
          int equal[4] = {};
          add_shared_bits(equal, rows_[row], rows_[row + 1], bits);
          keep(row, equal);
        }
      }
    }
  }

  const DeviceSearch& search_;
  int words_;
  Bits rows_[kRows];
};

template <bool kLong>
__global__ void __launch_bounds__(kWarps* kWarp, kLong ? 2 : 3) search_groups(const DeviceSearch search) {
  constexpr int kRows = PanelRows<kLong>::kRows;
  const unsigned side = blockIdx.z;
  const profile::Range groups = search.panels[blockIdx.y].groups[side];
  const std::int64_t passed = (std::int64_t{blockIdx.x} * kWarps + threadIdx.x / kWarp) * kSliceGroups;
  if (passed >= groups.size()) return;
  const auto count = static_cast<int>(std::min(std::int64_t{kSliceGroups}, groups.size() - passed));

  __shared__ Slice slices[kWarps];
  Slice& slice = slices[threadIdx.x / kWarp];
  const std::int64_t first = side == 0 ? groups.end - passed - count : groups.first + passed;
  slice.load(search, first, count);

  PanelRows<kLong> rows(search);
  int best[kRows] = {};  // equal bases above the nearness of their group
  for (int i = 0; i < count; ++i) {
    int most[kRows] = {};
    rows.compare_group(slice, search.starts + first * kGroupWords, side == 0 ? count - 1 - i : i, most);
#pragma unroll
    for (int row = 0; row < kRows; ++row)
      best[row] = max(best[row], most[row] * kSliceGroups + (kSliceGroups - 1 - i));
  }

#pragma unroll
  for (int row = 0; row < kRows; ++row) {
    int key = max(best[row], __shfl_xor_sync(kAllLanes, best[row], 1));
    key = max(key, __shfl_xor_sync(kAllLanes, key, 2));
    if (threadIdx.x % 4 != row % 4) continue;
    raise_key(&search.best_groups[2 * rows.query(row) + side],
              profile::make_key(key >> kSliceBits, passed + (~key & (kSliceGroups - 1))));
  }
}

}  // namespace

void launch_group_search(const DeviceSearch& search, std::int64_t most_groups, cudaStream_t stream) {
  if (most_groups == 0) return;
  const dim3 blocks(static_cast<unsigned>(ceil_div(most_groups, kWarps * kSliceGroups)),
                    static_cast<unsigned>(ceil_div(search.query_count, panel_queries(search.window))), 2);
  const auto kernel = search.window <= kWordLength ? search_groups<false> : search_groups<true>;
  kernel<<<blocks, kWarps * kWarp, 0, stream>>>(search);
}

}  // namespace dnaperiod::cuda
