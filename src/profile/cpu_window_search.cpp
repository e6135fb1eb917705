// The DNA profile for any window, with one bit lane for each candidate.
//
// As in the tile profile, row (i, b) of a table says which of a vector of candidates have base b at their
// position i, and a query's equal bases are the sum of the rows that its own bases pick. The sum has as many
// slices as the window needs, and a row of zeros pads the window to whole runs of the adder.
#include "profile/cpu_window_search.hpp"

#include <algorithm>
#include <bit>

#include "simd/scratch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "profile/cpu_window_search.cpp"
#include <hwy/foreach_target.h>

#include "simd/bit_slices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dnaperiod::cpu::HWY_NAMESPACE {
namespace {

using profile::Key;
using profile::Query;
using profile::Range;
using profile::WindowSearch;

constexpr std::int64_t kLanes = kVectorBits;

/// Filling a table costs as much as about ten queries, and this many keep their picks in the cache.
constexpr std::size_t kBlockQueries = 512;

/// The bits of the word that starts at `position` which lie in `range`.
HWY_INLINE std::uint64_t bits_in(Range range, std::int64_t position) {
  return low_bits(std::max<std::int64_t>(0, range.end - position)) &
         ~low_bits(std::max<std::int64_t>(0, range.first - position));
}

/// The best key among `lanes`, which all have that many equal bases. Lane 0 has `first_offset`.
HWY_INLINE Key nearest_of(Bits lanes, int equal, std::int64_t first_offset) {
  HWY_ALIGN std::uint64_t words[kVectorWords];
  hn::Store(lanes, kBitsTag, words);
  Key best = 0;
  for (const std::uint64_t word : words) {
    const std::uint64_t before = word & low_bits(std::max<std::int64_t>(0, -first_offset));
    const std::uint64_t after = word ^ before;
    if (before != 0)
      best = std::max(best, profile::make_key(equal, first_offset + 63 - std::countl_zero(before)));
    if (after != 0) best = std::max(best, profile::make_key(equal, first_offset + std::countr_zero(after)));
    first_offset += kWordLength;
  }
  return best;
}

struct RowLoader {
  const std::uint64_t* table;
  const std::uint16_t* picks;

  HWY_INLINE Bits operator()(std::size_t position) const {
    return hn::LoadU(kBitsTag, table + picks[position]);
  }
};

/// Adds 2^kSlices rows to the low slices of `sum`, and leaves their carry in `carry`. It is long, and
/// sanitizers take minutes to compile a copy of it in every caller.
template <std::size_t kSlices>
HWY_NOINLINE void add_rows(const std::uint64_t* table, const std::uint16_t* picks, Bits* sum, Bits& carry) {
  Bits slices[kSlices];
  for (std::size_t slice = 0; slice < kSlices; ++slice) slices[slice] = sum[slice];
  carry = add_inputs<kSlices>(slices, RowLoader{table, picks});
  for (std::size_t slice = 0; slice < kSlices; ++slice) sum[slice] = slices[slice];
}

/// For windows of up to 2^kSlices positions.
template <std::size_t kSlices>
class Searcher {
 public:
  explicit Searcher(const WindowSearch& search)
      : search_(search),
        padded_window_(ceil_div(search.window, kRun) * kRun),
        picks_(std::min(kBlockQueries, search.queries.size()) * padded_window_, row_at(search.window, 0)),
        table_(table_memory_.reserve(row_at(search.window, 1))) {
    std::fill_n(table_ + row_at(search.window, 0), kVectorWords, 0);
  }

  /// Goes outwards from the first query, as a near match spares the work of looking into far ties.
  void search_block(std::size_t first, std::span<Key> keys) {
    const auto queries = std::span(search_.queries).subspan(first, keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      keys[i] = queries[i].nearest();
      pick_rows(first + i, &picks_[i * padded_window_]);
    }
    const std::int64_t middle = std::max<std::int64_t>(0, queries.front().centre) / kLanes * kLanes;
    for (std::int64_t start = middle; start < queries.back().after.end; start += kLanes) {
      search_vector(start, queries, keys);
    }
    for (std::int64_t end = middle; end > queries.front().before.first; end -= kLanes) {
      search_vector(end - kLanes, queries, keys);
    }
  }

 private:
  static constexpr std::size_t kRunSlices = std::min<std::size_t>(kSlices, 6);
  static constexpr std::size_t kRun = 1 << kRunSlices;

  static std::uint16_t row_at(std::size_t position, std::size_t base) {
    return static_cast<std::uint16_t>((4 * position + base) * kVectorWords);
  }

  void pick_rows(std::size_t query, std::uint16_t* picks) const {
    const Word* bases = &search_.bases[query * words_for(search_.window)];
    for (std::size_t i = 0; i < search_.window; ++i) {
      const Word& word = bases[i / kWordLength];
      picks[i] = row_at(i, 2 * (word.high >> i % kWordLength & 1) + (word.low >> i % kWordLength & 1));
    }
  }

  void fill_table(std::int64_t start) {
    constexpr std::size_t kMostWords = kVectorWords + words_for(profile::kMaxWindow);
    static_assert(kMostWords <= profile::Target::kPaddingWords);
    std::uint64_t planes[3][kMostWords];
    for (std::size_t i = 0; i < kVectorWords + words_for(search_.window); ++i) {
      const Word& word = search_.target->words[start / kWordLength + i];
      planes[0][i] = word.high;
      planes[1][i] = word.low;
      planes[2][i] = word.valid;
    }
    for (std::size_t i = 0; i < search_.window; ++i) {
      const std::size_t word = i / kWordLength;
      const int shift = static_cast<int>(i % kWordLength);
      const OneHot rows =
          one_hot(load_shifted(planes[0] + word, shift), load_shifted(planes[1] + word, shift),
                  load_shifted(planes[2] + word, shift));
      for (std::size_t base = 0; base < 4; ++base)
        hn::StoreU(rows.base[base], kBitsTag, table_ + row_at(i, base));
    }
  }

  void search_vector(std::int64_t start, std::span<const Query> queries, std::span<Key> keys) {
    const Range lanes{start, start + kLanes};
    const auto is_passed = [start](const Query& query) { return query.after.end <= start; };
    bool is_filled = false;
    for (std::size_t i = std::ranges::partition_point(queries, is_passed) - queries.begin();
         i < queries.size() && queries[i].before.first < lanes.end; ++i) {
      const Query& query = queries[i];
      const std::int64_t nearest = std::clamp(query.centre, start, lanes.end - 1) - query.centre;
      const int equal = profile::equal_in(keys[i]);
      const int needed = std::max(1, equal + static_cast<int>(profile::make_key(equal, nearest) <= keys[i]));
      if (needed > static_cast<int>(search_.window)) continue;
      if (!is_filled) fill_table(start);
      is_filled = true;
      compare(&picks_[i * padded_window_], needed, query, start, keys[i]);
    }
  }

  /// The sum starts at 2^kSlices less `needed`, so its carry marks the candidates that deserve a look.
  HWY_INLINE void compare(const std::uint16_t* picks, int needed, const Query& query, std::int64_t start,
                          Key& best) const {
    Bits surplus[kSlices];
    for (std::size_t slice = 0; slice < kSlices; ++slice) {
      surplus[slice] = hn::Set(kBitsTag, 0 - static_cast<std::uint64_t>(-needed >> slice & 1));
    }
    Bits enough = hn::Zero(kBitsTag);
    for (std::size_t run = 0; run < (kSlices == kRunSlices ? kRun : padded_window_); run += kRun) {
      Bits carry;
      add_rows<kRunSlices>(table_, picks + run, surplus, carry);
      for (std::size_t slice = kRunSlices; slice < kSlices; ++slice) {
        const Bits next = hn::And(surplus[slice], carry);
        surplus[slice] = hn::Xor(surplus[slice], carry);
        carry = next;
      }
      enough = hn::Or(enough, carry);
    }
    if (HWY_LIKELY(!any(enough))) return;

    enough = hn::And(enough, candidates(query, start));
    if (!any(enough)) return;
    int equal = needed;
    for (std::size_t slice = kSlices; slice-- > 0;) {
      const Bits higher = hn::And(enough, surplus[slice]);
      if (!any(higher)) continue;
      enough = higher;
      equal += 1 << slice;
    }
    best = std::max(best, nearest_of(enough, equal, start - query.centre));
  }

  HWY_INLINE Bits candidates(const Query& query, std::int64_t start) const {
    const Bits allowed = hn::LoadU(kBitsTag, &search_.target->starts[start / kWordLength]);
    const Range lanes{start, start + kLanes};
    if (lanes.within(query.before).size() == kLanes || lanes.within(query.after).size() == kLanes)
      return allowed;
    HWY_ALIGN std::uint64_t words[kVectorWords];
    for (std::uint64_t& word : words) {
      word = bits_in(query.before, start) | bits_in(query.after, start);
      start += kWordLength;
    }
    return hn::And(allowed, hn::Load(kBitsTag, words));
  }

  const WindowSearch& search_;
  std::size_t padded_window_;
  std::vector<std::uint16_t> picks_;  ///< for each position of each query, where its row starts in the table
  Scratch<std::uint64_t> table_memory_;
  std::uint64_t* table_;
};

template <std::size_t kSlices>
void search_with(const WindowSearch& search, std::span<Key> keys) {
  Searcher<kSlices> searcher(search);
  for (std::size_t first = 0; first < keys.size(); first += kBlockQueries) {
    searcher.search_block(first, keys.subspan(first, std::min(kBlockQueries, keys.size() - first)));
  }
}

void search_windows(const WindowSearch& search, std::span<Key> keys) {
  static_assert(profile::kMaxWindow <= 1 << 10);
  if (search.window <= 1 << 5) return search_with<5>(search, keys);
  if (search.window <= 1 << 6) return search_with<6>(search, keys);
  search_with<10>(search, keys);
}

}  // namespace
}  // namespace dnaperiod::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dnaperiod::cpu {

HWY_EXPORT(search_windows);

std::vector<profile::Key> CpuWindowSearcher::search(const profile::WindowSearch& search) {
  std::vector<profile::Key> keys(search.queries.size());
  HWY_DYNAMIC_DISPATCH(search_windows)(search, keys);
  return keys;
}

}  // namespace dnaperiod::cpu
#endif
