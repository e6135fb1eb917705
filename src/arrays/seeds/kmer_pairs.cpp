// Each step is a plain loop over a stride of positions. All but the visit to the tables are left to the
// compiler to vectorise, once for each instruction set.
#include "arrays/seeds/kmer_pairs.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "arrays/seeds/kmer_pairs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dnaperiod::arrays::HWY_NAMESPACE {
namespace {

constexpr std::size_t kLongest = 16;
constexpr std::size_t kRoom = kStride + kLongest;
/// K-mers that are not used take turns at these, so that none waits for the one before it.
constexpr std::uint32_t kSpareSlots = 64;

template <typename T>
using Column = std::array<T, kRoom>;

/// The 16 bases that end at each position of a stride.
struct Windows {
  Column<std::uint32_t> forward;    ///< the last base in the lowest bits
  Column<std::uint32_t> reverse;    ///< its complement in the highest
  Column<std::uint32_t> non_bases;  ///< a bit for each, the last in the lowest
};

constexpr std::size_t first_slot(std::size_t scale) {
  std::size_t slots = 0;
  for (std::size_t i = 0; i < scale; ++i) slots += kScales[i].slots() + kSpareSlots;
  return slots;
}

HWY_INLINE void fill_windows(const Cell* first, std::size_t count, Windows& windows) {
  Column<std::uint8_t> forward;
  Column<std::uint8_t> reverse;
  Column<std::uint8_t> non_bases;
  const Cell* cells = first - (kLongest - 1);
  for (std::size_t i = 0; i < count + kLongest - 4; ++i) {
    const auto code = [&](std::size_t j) { return cells[i + j] & 3; };
    const auto is_other = [&](std::size_t j) { return cells[i + j] >> 2 & 1; };
    forward[i] = static_cast<std::uint8_t>(code(0) << 6 | code(1) << 4 | code(2) << 2 | code(3));
    reverse[i] = static_cast<std::uint8_t>(~(code(3) << 6 | code(2) << 4 | code(1) << 2 | code(0)));
    non_bases[i] =
        static_cast<std::uint8_t>(is_other(0) << 3 | is_other(1) << 2 | is_other(2) << 1 | is_other(3));
  }
  const auto join = [](std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d, int bits) {
    return a << 3 * bits | b << 2 * bits | c << bits | d;
  };
  for (std::size_t i = 0; i < count; ++i) {
    windows.forward[i] = join(forward[i], forward[i + 4], forward[i + 8], forward[i + 12], 8);
    windows.reverse[i] = join(reverse[i + 12], reverse[i + 8], reverse[i + 4], reverse[i], 8);
    windows.non_bases[i] = join(non_bases[i], non_bases[i + 4], non_bases[i + 8], non_bases[i + 12], 4);
  }
}

/// Enters one scale's k-mers. lags[1 + i] becomes the distance to the copy of the one at i, and its flag is
/// set if that is a hit.
template <std::size_t kIndex>
HWY_INLINE void pair_kmers(KmerPairs::State& state, const Windows& windows, std::size_t count,
                           Column<std::uint32_t>& lags, Column<std::uint32_t>& flags) {
  constexpr Scale kScale = kScales[kIndex];
  constexpr std::uint32_t kUnused = kScale.slots();
  Column<std::uint32_t> slots;
  const std::uint32_t passed = state.passed;
  for (int i = 0; i < static_cast<int>(count); ++i) {
    const std::uint32_t slot = kScale.slot(windows.forward[i], windows.reverse[i]);
    const bool is_used = ((windows.non_bases[i] & kScale.positions_mask()) | slot / kUnused) == 0;
    slots[i] = is_used ? slot : kUnused + (i & (kSpareSlots - 1));
    lags[1 + i] = kScale.entry(windows.forward[i], passed + i);
  }
  std::uint32_t* const table = state.latest.data() + first_slot(kIndex);
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < count; ++i) lags[1 + i] -= std::exchange(table[slots[i]], lags[1 + i]);

  const std::uint32_t max_lag = std::min(kScale.max_lag, state.max_lag);
  lags[0] = 0;
  for (std::size_t i = 0; i < count; ++i) lags[1 + i] &= -std::uint32_t{slots[i] < kUnused};
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t is_hit =
        std::uint32_t{lags[1 + i] - 1 < max_lag} & std::uint32_t{lags[1 + i] != lags[i]};
    flags[i] |= is_hit << kIndex;
  }
}

std::size_t find_hits(KmerPairs::State& state, const Cell* cells, Range range) {
  const auto count = static_cast<std::size_t>(range.length());
  Windows windows;
  fill_windows(cells + range.start, count, windows);
  std::array<Column<std::uint32_t>, kScales.size()> lags;
  Column<std::uint32_t> flags;
  std::fill_n(flags.begin(), count, 0);
  pair_kmers<0>(state, windows, count, lags[0], flags);
  pair_kmers<1>(state, windows, count, lags[1], flags);
  pair_kmers<2>(state, windows, count, lags[2], flags);
  pair_kmers<3>(state, windows, count, lags[3], flags);
  static_assert(kScales.size() == 4);
  state.passed += static_cast<std::uint32_t>(count);

  // The flags of 16 positions make one word, so that few words are empty.
  Column<std::uint8_t> bytes;
  std::fill_n(std::copy_n(flags.begin(), count, bytes.begin()), 16, 0);
  Hit* hit = state.hits.data();
  for (std::size_t i = 0; i < count; i += 16) {
    const auto packed = [&bytes](std::size_t at) {
      std::uint64_t bits = eight_bytes(bytes.data() + at);
      bits = (bits | bits >> 4) & 0x00FF00FF00FF00FF;
      bits = (bits | bits >> 8) & 0x0000FFFF0000FFFF;
      return (bits | bits >> 16) & 0xFFFFFFFF;
    };
    for (std::uint64_t bits = packed(i) | packed(i + 8) << 32; bits != 0; bits &= bits - 1) {
      const auto bit = static_cast<std::size_t>(std::countr_zero(bits));
      const std::size_t end = i + bit / 4 + 1;
      *hit++ = {static_cast<std::uint32_t>(range.start + end), lags[bit % 4][end], kScales[bit % 4].k};
    }
  }
  return hit - state.hits.data();
}

[[maybe_unused]] constexpr std::size_t kAllSlots = first_slot(kScales.size());

}  // namespace
}  // namespace dnaperiod::arrays::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dnaperiod::arrays {
namespace {

HWY_EXPORT(find_hits);

}  // namespace

KmerPairs::KmerPairs(Position max_lag)
    : state_{static_cast<std::uint32_t>(max_lag), 1, std::vector<std::uint32_t>(HWY_NAMESPACE::kAllSlots),
             std::vector<Hit>(kStride * kScales.size())} {}

std::span<const Hit> KmerPairs::next(const Cell* cells, Range range) {
  return {state_.hits.data(), HWY_DYNAMIC_DISPATCH(find_hits)(state_, cells, range)};
}

}  // namespace dnaperiod::arrays
#endif
