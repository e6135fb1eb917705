// The dinucleotide distance histogram, with one bit lane for each lag.
//
// A table holds a row of bits for each of the 16 dinucleotides, set where the sequence has it. The matches of
// position i at all lags are then simply its dinucleotide's row from bit i + 1 on: one load and no
// comparison. Loads start on bytes, so the positions are taken in eight phases, each with the table shifted
// to suit it. A 17th row of zeros stands for the positions that have no dinucleotide.
#include "counts/cpu/histogram.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "counts/cpu/histogram.cpp"
#include <hwy/foreach_target.h>

#include "simd/bit_slices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dnaperiod::cpu::HWY_NAMESPACE {
namespace {

constexpr std::size_t kPhases = 8;
constexpr std::size_t kZeroRow = 16;

/// Positions to one table. What one vector of lags reads of it, 17 KB, stays in the first-level cache.
constexpr std::size_t kChunkLength = 8192;
constexpr std::size_t kChunkInputs = kChunkLength / kPhases;

/// The low slices of a counter stay in registers, where they take a block of inputs at a time.
constexpr std::size_t kLowSlices = 5;
constexpr std::size_t kBlockInputs = std::size_t{1} << kLowSlices;

/// For each position of one phase of a chunk, the byte of the table at which its lag 1 lies.
using RowOffsets = std::array<std::uint32_t, kChunkInputs>;

/// Pads a row so that the 16 rows start evenly spread over the sets of the cache.
std::size_t row_words_for(std::size_t bits) {
  constexpr std::size_t kLineWords = 8;
  const std::size_t lines = ceil_div(words_for(bits), kLineWords);
  return (lines + (12 - lines % 8) % 8) * kLineWords;
}

HWY_INLINE OneHot bases_at(const Planes& planes, std::size_t word, int shift) {
  return one_hot(load_shifted(planes.high() + word, shift), load_shifted(planes.low() + word, shift),
                 load_shifted(planes.valid() + word, shift));
}

/// Fills `bits` of each row with the dinucleotides from `shift` positions past the start of `first_word`.
void fill_table(const Planes& planes, std::size_t first_word, int shift, std::size_t bits,
                std::size_t row_words, std::uint64_t* table) {
  for (std::size_t word = 0; word < words_for(bits); word += kVectorWords) {
    const OneHot first = bases_at(planes, first_word + word, shift);
    const OneHot second = bases_at(planes, first_word + word, shift + 1);
    for (std::size_t row = 0; row < kZeroRow; ++row) {
      hn::Store(hn::And(first.base[row / 4], second.base[row % 4]), kBitsTag, table + row * row_words + word);
    }
  }
}

/// Finds the rows of the `inputs` positions phase, phase + 8, ... from `first_word`, and pads the last block.
void find_rows(const Planes& planes, std::size_t first_word, int phase, std::size_t inputs,
               std::size_t row_words, RowOffsets& offsets) {
  const Bits phase_bits = hn::Set(kBitsTag, 0x0101010101010101);
  HWY_ALIGN std::uint64_t row_bytes[kChunkInputs / 8];
  for (std::size_t word = 0; word * 8 < inputs; word += kVectorWords) {
    const std::size_t at = first_word + word;
    const Bits whole = hn::And(
        hn::And(load_shifted(planes.valid() + at, phase), load_shifted(planes.valid() + at, phase + 1)),
        phase_bits);
    Bits row = hn::Xor(whole, phase_bits);
    for (const int shift : {phase, phase + 1}) {
      row = hn::Or(hn::Add(row, row), hn::And(load_shifted(planes.high() + at, shift), whole));
      row = hn::Or(hn::Add(row, row), hn::And(load_shifted(planes.low() + at, shift), whole));
    }
    hn::Store(row, kBitsTag, row_bytes + word);
  }
  const auto* rows = reinterpret_cast<const std::uint8_t*>(row_bytes);
  const auto stride = static_cast<std::uint32_t>(row_words * 8);
  for (std::uint32_t i = 0; i < inputs; ++i) offsets[i] = rows[i] * stride + i;
  std::fill(offsets.begin() + inputs, offsets.begin() + ceil_div(inputs, kBlockInputs) * kBlockInputs,
            kZeroRow * stride);
}

struct RowLoader {
  const std::uint8_t* table;
  const std::uint32_t* offsets;

  HWY_INLINE Bits operator()(std::size_t input) const { return load_bytes(table + offsets[input]); }
};

/// Adds `blocks` blocks of rows to the counter of one vector of lags.
void add_rows(const std::uint8_t* table, const RowOffsets& offsets, std::size_t blocks, std::size_t slices,
              std::uint64_t* counter) {
  Bits low[kLowSlices];
  Bits carries[kChunkInputs / kBlockInputs];
  for (std::size_t slice = 0; slice < kLowSlices; ++slice) {
    low[slice] = hn::Load(kBitsTag, counter + slice * kVectorWords);
  }
  for (std::size_t block = 0; block < blocks; ++block) {
    carries[block] = add_inputs<kLowSlices>(low, RowLoader{table, &offsets[block * kBlockInputs]});
  }
  for (std::size_t slice = 0; slice < kLowSlices; ++slice) {
    hn::Store(low[slice], kBitsTag, counter + slice * kVectorWords);
  }

  std::size_t pending = blocks;
  for (std::size_t slice = kLowSlices; slice < slices; ++slice) {
    Bits sum = hn::Load(kBitsTag, counter + slice * kVectorWords);
    for (std::size_t i = 0; i < pending / 2; ++i)
      carries[i] = full_add(sum, carries[2 * i], carries[2 * i + 1]);
    if (pending % 2 != 0) carries[pending / 2] = full_add(sum, carries[pending - 1], hn::Zero(kBitsTag));
    pending = ceil_div(pending, 2);
    hn::Store(sum, kBitsTag, counter + slice * kVectorWords);
  }
}

/// Turns the counter of one vector of lags into plain numbers, as many as `matches` holds.
void read_counter(const std::uint64_t* counter, std::size_t slices, std::span<std::uint32_t> matches) {
  const hn::ScalableTag<std::uint32_t> tag;
  constexpr std::size_t kLanes = hn::MaxLanes(decltype(tag){});
  HWY_ALIGN std::uint32_t numbers[kVectorBits];
  for (std::size_t lane = 0; lane < kLanes; ++lane) numbers[lane] = 1U << lane;
  const auto lane_bits = hn::Load(tag, numbers);

  for (std::size_t lag = 0; lag < matches.size(); lag += kLanes) {
    const auto wanted = hn::ShiftLeftSame(lane_bits, static_cast<int>(lag % 32));
    auto number = hn::Zero(tag);
    for (std::size_t slice = slices; slice-- > 0;) {
      std::uint32_t bits = 0;
      std::memcpy(&bits, reinterpret_cast<const std::uint8_t*>(counter + slice * kVectorWords) + lag / 32 * 4,
                  4);
      number =
          hn::Sub(hn::Add(number, number), hn::VecFromMask(tag, hn::TestBit(hn::Set(tag, bits), wanted)));
    }
    hn::Store(number, tag, numbers + lag);
  }
  std::copy_n(numbers, matches.size(), matches.begin());
}

void count_segment(const Planes& planes, const Segment& segment, HistogramScratch& scratch,
                   std::span<std::uint32_t> matches) {
  const std::size_t lag_vectors = ceil_div(segment.lags, kVectorBits);
  const std::size_t slices = std::max<std::size_t>(kLowSlices, std::bit_width(segment.length));
  const std::size_t counter_words = slices * kVectorWords;
  std::uint64_t* counters = scratch.counters.reserve(lag_vectors * counter_words);
  std::fill_n(counters, lag_vectors * counter_words, 0);

  // A load can start up to one block past the last position that has a partner, and is one vector long.
  const auto table_bits = [&](std::size_t chunk) {
    return std::min<std::size_t>(kChunkLength + segment.lags, segment.context_length - chunk) +
           kBlockInputs * kPhases + kVectorBits;
  };
  const std::size_t row_words = row_words_for(table_bits(segment.start));
  std::uint64_t* table = scratch.table.reserve((kZeroRow + 1) * row_words);
  std::fill_n(table + kZeroRow * row_words, row_words, 0);

  RowOffsets offsets;
  const std::size_t end = segment.start + segment.length;
  for (std::size_t chunk = segment.start; chunk < end; chunk += kChunkLength) {
    const std::size_t length = std::min(kChunkLength, end - chunk);
    const std::size_t word = chunk / kWordLength;
    const std::span valid(planes.valid() + word, words_for(length));
    if (std::all_of(valid.begin(), valid.end(), std::logical_not{})) continue;

    for (std::size_t phase = 0; phase < std::min(kPhases, length); ++phase) {
      const std::size_t inputs = ceil_div(length - phase, kPhases);
      fill_table(planes, word, static_cast<int>(phase) + 1, table_bits(chunk), row_words, table);
      find_rows(planes, word, static_cast<int>(phase), inputs, row_words, offsets);
      const std::size_t ahead = segment.context_length - chunk - phase;
      for (std::size_t vector = 0; vector < lag_vectors && vector * kVectorBits < ahead; ++vector) {
        const std::size_t with_partner = std::min(inputs, ceil_div(ahead - vector * kVectorBits, kPhases));
        add_rows(reinterpret_cast<const std::uint8_t*>(table + vector * kVectorWords), offsets,
                 ceil_div(with_partner, kBlockInputs), slices, counters + vector * counter_words);
      }
    }
  }

  for (std::size_t vector = 0; vector < lag_vectors; ++vector) {
    const std::size_t first = vector * kVectorBits;
    read_counter(counters + vector * counter_words, slices,
                 matches.subspan(first, std::min(kVectorBits, matches.size() - first)));
  }
}

}  // namespace
}  // namespace dnaperiod::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dnaperiod::cpu {

HWY_EXPORT(count_segment);

void count_matches(const Planes& planes, const Segment& segment, HistogramScratch& scratch,
                   std::span<std::uint32_t> matches) {
  if (segment.lags != 0) HWY_DYNAMIC_DISPATCH(count_segment)(planes, segment, scratch, matches);
}

}  // namespace dnaperiod::cpu
#endif
