// The tile profile, with one bit lane for each candidate window.
//
// The windows are taken a vector at a time. Row (i, b) of a table says which of them have base b at their
// position i, so a tile's equal bases against all of them are the sum of 64 rows, picked by its own bases.
// Every tile within reach uses the table while it is in the cache. The sum starts at 64 less the count that
// the tile needs to improve, so its carry alone tells whether any window deserves a closer look.
#include "counts/cpu/tile_profile.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "counts/cpu/tile_profile.cpp"
#include <hwy/foreach_target.h>

#include "simd/bit_slices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dnaperiod::cpu::HWY_NAMESPACE {
namespace {

constexpr std::size_t kSlices = 6;
constexpr std::int32_t kTile = kTileLength;
constexpr std::int32_t kWindows = kVectorBits;

struct Table {
  HWY_ALIGN std::uint64_t rows[kTileLength][4][kVectorWords];
};

/// The sums of one tile against a vector of windows.
struct Sums {
  HWY_INLINE Sums() {}  // NOLINT(modernize-use-equals-default): GCC would make that without NEON's options

  Bits surplus[kSlices];  ///< equal bases beyond `needed`, in the lanes of `enough`
  Bits enough;            ///< the windows that have `needed` equal bases or more
  std::int32_t needed;
};

/// Each number from 0 to 63 as slices.
constexpr auto kSlicedNumbers = [] {
  std::array<std::array<std::uint64_t, kSlices>, kTileLength> numbers{};
  for (std::size_t number = 0; number < numbers.size(); ++number) {
    for (std::size_t slice = 0; slice < kSlices; ++slice) numbers[number][slice] = 0 - (number >> slice & 1);
  }
  return numbers;
}();

/// Each byte with its eight bits spread over eight bytes.
constexpr auto kSpreadBits = [] {
  std::array<std::uint64_t, 256> spread{};
  for (std::size_t byte = 0; byte < spread.size(); ++byte) {
    for (std::size_t bit = 0; bit < 8; ++bit) spread[byte] |= std::uint64_t{byte >> bit & 1} << (8 * bit);
  }
  return spread;
}();

/// Writes, for each base of a tile, where its row lies among the four of that position, in bytes.
void pick_rows(std::uint64_t high, std::uint64_t low, std::uint8_t* picks) {
  for (std::size_t i = 0; i < kTileLength; i += 8) {
    const std::uint64_t eight =
        (2 * kSpreadBits[high >> i & 255] + kSpreadBits[low >> i & 255]) * kVectorBytes;
    std::memcpy(picks + i, &eight, sizeof eight);
  }
}

HWY_INLINE OneHot bases_from(const Planes& planes, std::size_t word) {
  return one_hot(hn::LoadU(kBitsTag, planes.high() + word), hn::LoadU(kBitsTag, planes.low() + word),
                 hn::LoadU(kBitsTag, planes.valid() + word));
}

void fill_table(const Planes& planes, std::size_t word, Table& table) {
  OneHot bases = bases_from(planes, word);
  OneHot following = bases_from(planes, word + 1);
  for (auto& position : table.rows) {
    for (std::size_t base = 0; base < 4; ++base) {
      hn::Store(bases.base[base], kBitsTag, position[base]);
      bases.base[base] = hn::Or(hn::ShiftRight<1>(bases.base[base]), hn::ShiftLeft<63>(following.base[base]));
      following.base[base] = hn::ShiftRight<1>(following.base[base]);
    }
  }
}

struct RowLoader {
  const std::uint8_t* table;
  const std::uint8_t* picks;

  HWY_INLINE Bits operator()(std::size_t position) const {
    return load_bytes(table + position * 4 * kVectorBytes + picks[position]);
  }
};

/// The lanes below `count`, which may lie outside the vector on either side.
HWY_INLINE Bits lanes_below(std::int32_t count) {
  const hn::RebindToSigned<BitsTag> tag;
  const auto words = hn::Iota(tag, 0);
  const auto partial_word = hn::Set(tag, count >> 6);
  const auto partial = hn::Set(tag, static_cast<std::int64_t>(low_bits(count & 63)));
  return hn::BitCast(kBitsTag, hn::IfThenElse(hn::Eq(words, partial_word), partial,
                                              hn::VecFromMask(tag, hn::Lt(words, partial_word))));
}

/// The higher the better: most equal bases, then nearest, then before.
HWY_INLINE std::int32_t merit(std::int32_t equal, std::int32_t offset) {
  return equal * (1 << 22) - 2 * std::abs(offset) - static_cast<std::int32_t>(offset > 0);
}

/// Offers the tile the best of the `candidates`, which all lie on one side of it. Lane 0 has `first_offset`.
template <bool kBefore>
HWY_INLINE void offer_best(const Sums& sums, Bits candidates, std::int32_t first_offset, TileMatch& best) {
  // Each word narrows its own candidates down to those with its highest surplus.
  const Bits zero = hn::Zero(kBitsTag);
  Bits value = hn::IfThenZeroElse(hn::Eq(candidates, zero), hn::Set(kBitsTag, 1));
  for (std::size_t slice = kSlices; slice-- > 0;) {
    const Bits higher = hn::And(candidates, sums.surplus[slice]);
    const auto none = hn::Eq(higher, zero);
    candidates = hn::IfThenElse(none, candidates, higher);
    value = hn::Add(hn::Add(value, value), hn::IfThenZeroElse(none, hn::Set(kBitsTag, 1)));
  }
  const Bits words = hn::Iota(kBitsTag, 0);
  const Bits nearness = kBefore ? words : hn::Sub(hn::Set(kBitsTag, kVectorWords - 1), words);
  const hn::Repartition<std::conditional_t<HWY_TARGET == HWY_SCALAR, std::uint64_t, std::uint32_t>, BitsTag>
      narrow;
  const auto key = static_cast<std::uint32_t>(
      hn::GetLane(hn::MaxOfLanes(narrow, hn::BitCast(narrow, hn::Or(hn::ShiftLeft<8>(value), nearness)))));
  if (key >> 8 == 0) return;

  HWY_ALIGN std::uint64_t winners[kVectorWords];
  hn::Store(candidates, kBitsTag, winners);
  const std::size_t word = kBefore ? key % 256 : kVectorWords - 1 - key % 256;
  const int bit = kBefore ? 63 - std::countl_zero(winners[word]) : std::countr_zero(winners[word]);
  const std::int32_t offset = first_offset + static_cast<std::int32_t>(word * kWordLength) + bit;
  const std::int32_t equal = sums.needed + static_cast<std::int32_t>(key >> 8) - (1 << kSlices);
  if (merit(equal, offset) > merit(best.equal, best.offset)) best = make_tile_match(offset, equal);
}

/// Improves one tile's match with a vector of windows, of which those up to `last_offset` exist.
HWY_INLINE void compare(const RowLoader& rows, std::int32_t first_offset, std::int32_t last_offset,
                        std::int32_t reach, TileMatch& best) {
  // Windows come from left to right, so one that only ties can win only if it can be nearer.
  const bool tie_can_win = first_offset < -best.offset;
  Sums sums;
  sums.needed = std::max(1, best.equal + static_cast<std::int32_t>(!tie_can_win));
  if (sums.needed > kTile) return;
  for (std::size_t slice = 0; slice < kSlices; ++slice) {
    sums.surplus[slice] = hn::Set(kBitsTag, kSlicedNumbers[kTile - sums.needed][slice]);
  }
  sums.enough = add_inputs<kSlices>(sums.surplus, rows);
  if (HWY_LIKELY(!any(sums.enough))) return;

  if (first_offset < 0) {
    const Bits before = hn::AndNot(lanes_below(-reach - first_offset), lanes_below(-first_offset));
    offer_best<true>(sums, hn::And(sums.enough, before), first_offset, best);
  }
  if (first_offset + kWindows > 1) {
    const Bits after = hn::AndNot(lanes_below(1 - first_offset),
                                  lanes_below(std::min(reach, last_offset) + 1 - first_offset));
    offer_best<false>(sums, hn::And(sums.enough, after), first_offset, best);
  }
}

void profile_segment(const Planes& planes, const Segment& segment, std::int32_t reach,
                     Scratch<std::uint8_t>& scratch, std::span<TileMatch> tiles) {
  const auto start = static_cast<std::int32_t>(segment.start);
  const auto count = static_cast<std::int32_t>(tiles.size());
  const std::int32_t last_window = static_cast<std::int32_t>(segment.context_length) - kTile;

  // A tile starts with its nearest candidate at no equal bases: any window that has one will beat that.
  std::uint8_t* picks = scratch.reserve(tiles.size() * kTileLength);
  for (std::int32_t tile = 0; tile < count; ++tile) {
    const std::size_t word = segment.start_word() + tile;
    const bool scored = planes.valid()[word] == low_bits(kTileLength) && last_window > 0;
    tiles[tile] = scored ? make_tile_match(word == 0 ? 1 : -1, 0) : TileMatch{};
    pick_rows(planes.high()[word], planes.low()[word], picks + tile * kTileLength);
  }

  Table table;
  const std::int32_t last_wanted = std::min(last_window, start + (count - 1) * kTile + reach);
  for (std::int32_t window = std::max(0, start - reach) / kTile * kTile; window <= last_wanted;
       window += kWindows) {
    fill_table(planes, window / kWordLength, table);
    const std::int32_t first_tile = std::max(0, window - reach - start + kTile - 1) / kTile;
    const std::int32_t last_tile = std::min(count - 1, (window + kWindows - 1 + reach - start) / kTile);
    for (std::int32_t tile = first_tile; tile <= last_tile; ++tile) {
      if (!tiles[tile].scored()) continue;
      const std::int32_t position = start + tile * kTile;
      compare({reinterpret_cast<const std::uint8_t*>(table.rows), picks + tile * kTileLength},
              window - position, last_window - position, reach, tiles[tile]);
    }
  }
}

}  // namespace
}  // namespace dnaperiod::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dnaperiod::cpu {

HWY_EXPORT(profile_segment);

void profile_tiles(const Planes& planes, const Segment& segment, std::uint32_t reach,
                   Scratch<std::uint8_t>& scratch, std::span<TileMatch> tiles) {
  if (tiles.empty()) return;
  HWY_DYNAMIC_DISPATCH(profile_segment)(planes, segment, static_cast<std::int32_t>(reach), scratch, tiles);
}

}  // namespace dnaperiod::cpu
#endif
