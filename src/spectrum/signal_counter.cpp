// Pairs of marked sites, by lag, with one bit lane for each position.
//
// The sequence is taken a chunk at a time. Each track, and the sites themselves, are laid out as rows of
// bits: one cut off at the chunk's end, and eight that go on past it, shifted by 0 to 7 positions. Any lag is
// then the AND of the first with a load from one of the others that starts on a byte.
#include "spectrum/signal_counter.hpp"

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spectrum/signal_counter.cpp"
#include <hwy/foreach_target.h>

#include "simd/bit_slices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dnaperiod::cpu::HWY_NAMESPACE {
namespace {

using spectrum::kMaxTracks;
using spectrum::kNearLags;

/// The rows of one track, 18 KB, stay in the first-level cache.
constexpr std::size_t kChunkLength = 16384;

constexpr std::size_t kShifts = 8;
constexpr std::size_t kOwnRow = kShifts;
constexpr std::size_t kSites = kMaxTracks;  ///< the sites come after the tracks

/// Full adders sum this many slices of a block of vectors, so that one population count serves the block.
constexpr std::size_t kSlices = 3;
constexpr std::size_t kBlockVectors = std::size_t{1} << kSlices;

struct Overlap {
  const std::uint64_t* own;
  const std::uint8_t* partners;

  HWY_INLINE Bits operator()(std::size_t vector) const {
    return hn::And(hn::Load(kBitsTag, own + vector * kVectorWords),
                   load_bytes(partners + vector * kVectorBytes));
  }
};

class Chunk {
 public:
  /// `words` start with the `length` own positions, and end where their partners do.
  Chunk(std::span<const Word> words, std::size_t length, const spectrum::Signal& signal,
        SignalScratch& scratch)
      : length_(length),
        words_(words.size()),
        row_words_((ceil_div(words_ + words_for(length), kVectorWords) + 2) * kVectorWords),
        rows_(scratch.rows.reserve((kSites + 1) * (kShifts + 1) * row_words_)) {
    scratch.planes.assign(words);
    signal.is_codon() ? mark_bases(scratch.planes) : mark_dinucleotides(scratch.planes, signal.dinucleotides);
    for (std::size_t track = 0; track < signal.tracks(); ++track) spread(track);
    spread(kSites);
  }

  /// The pairs at that lag whose first position is marked on `first`, and whose second on `second`.
  std::uint64_t pairs(std::size_t first, std::size_t second, std::size_t lag) const {
    const Overlap overlap{row(first, kOwnRow),
                          reinterpret_cast<const std::uint8_t*>(row(second, lag % kShifts)) + lag / kShifts};
    const std::size_t vectors = ceil_div(length_, kVectorBits);
    std::size_t vector = 0;
    Bits total = hn::Zero(kBitsTag);
    if (vectors >= kBlockVectors) {
      Bits slices[kSlices];
      for (Bits& slice : slices) slice = hn::Zero(kBitsTag);
      for (; vector + kBlockVectors <= vectors; vector += kBlockVectors) {
        total = hn::Add(total, hn::PopulationCount(add_inputs<kSlices>(slices, overlap, vector)));
      }
      for (std::size_t slice = kSlices; slice-- > 0;) {
        total = hn::Add(hn::Add(total, total), hn::PopulationCount(slices[slice]));
      }
    }
    for (; vector < vectors; ++vector) total = hn::Add(total, hn::PopulationCount(overlap(vector)));
    return hn::GetLane(hn::SumOfLanes(kBitsTag, total));
  }

  /// The marks on the positions from `start` to before `end`.
  std::uint64_t marks(std::size_t track, std::size_t start, std::size_t end) const {
    const std::uint64_t* bits = row(track, 0);
    std::uint64_t count = std::popcount(bits[end / kWordLength] & low_bits(end % kWordLength));
    for (std::size_t word = start / kWordLength; word < end / kWordLength; ++word) {
      count += std::popcount(bits[word]);
    }
    return count - std::popcount(bits[start / kWordLength] & low_bits(start % kWordLength));
  }

  std::uint64_t mark(std::size_t track, std::size_t position) const {
    return (row(track, 0)[position / kWordLength] >> (position % kWordLength)) & 1;
  }

  /// The position after the last site.
  std::size_t end_of_sites() const {
    const std::uint64_t* bits = row(kSites, 0);
    std::size_t word = words_;
    while (word > 0 && bits[word - 1] == 0) --word;
    return word == 0 ? 0 : word * kWordLength - std::countl_zero(bits[word - 1]);
  }

  std::size_t length() const { return length_; }

 private:
  std::uint64_t* row(std::size_t track, std::size_t shift) const {
    return rows_ + (track * (kShifts + 1) + shift) * row_words_;
  }

  void mark_bases(const Planes& planes) const {
    for (std::size_t word = 0; word < words_; ++word) {
      row(0, 0)[word] = planes.high()[word];
      row(1, 0)[word] = planes.low()[word];
      row(2, 0)[word] = planes.high()[word] ^ planes.low()[word];
      row(kSites, 0)[word] = planes.valid()[word];
    }
  }

  void mark_dinucleotides(const Planes& planes, std::uint16_t dinucleotides) const {
    for (std::size_t word = 0; word < words_; word += kVectorWords) {
      const Bits valid = load_shifted(planes.valid() + word, 0);
      const Bits next_valid = load_shifted(planes.valid() + word, 1);
      const OneHot first =
          one_hot(load_shifted(planes.high() + word, 0), load_shifted(planes.low() + word, 0), valid);
      const OneHot second =
          one_hot(load_shifted(planes.high() + word, 1), load_shifted(planes.low() + word, 1), next_valid);
      Bits marked = hn::Zero(kBitsTag);
      for (unsigned rest = dinucleotides; rest != 0; rest &= rest - 1) {
        const int code = std::countr_zero(rest);
        marked = hn::Or(marked, hn::And(first.base[code / 4], second.base[code % 4]));
      }
      hn::Store(marked, kBitsTag, row(0, 0) + word);
      hn::Store(hn::And(valid, next_valid), kBitsTag, row(kSites, 0) + word);
    }
  }

  /// Makes a track's other rows from its first. They end in zeros, as far as a load at any lag can reach.
  void spread(std::size_t track) const {
    std::uint64_t* bits = row(track, 0);
    std::fill(bits + words_, bits + row_words_, 0);
    for (std::size_t shift = 1; shift < kShifts; ++shift) {
      std::uint64_t* shifted = row(track, shift);
      std::size_t word = 0;
      for (; word < words_; word += kVectorWords) {
        hn::Store(load_shifted(bits + word, static_cast<int>(shift)), kBitsTag, shifted + word);
      }
      std::fill(shifted + word, shifted + row_words_, 0);
    }
    std::uint64_t* own = row(track, kOwnRow);
    const std::size_t whole_words = length_ / kWordLength;
    std::copy_n(bits, whole_words, own);
    std::fill_n(own + whole_words, kVectorWords, 0);
    own[whole_words] = bits[whole_words] & low_bits(length_ % kWordLength);
  }

  std::size_t length_;
  std::size_t words_;
  std::size_t row_words_;
  std::uint64_t* rows_;
};

/// The pairs and their marked ends, where all positions before `end` are sites. From one lag to the next, the
/// two stretches in which the pairs start and end then each move by a position at most.
void count_ends_of_run(const Chunk& chunk, std::size_t end, std::size_t tracks, std::size_t first_lag,
                       std::span<spectrum::FarCounts> far) {
  const auto pairs_at = [&](std::size_t lag) { return std::min(chunk.length(), end - lag); };
  for (std::size_t i = 0; i < far.size(); ++i) far[i].pairs += pairs_at(first_lag + i);
  for (std::size_t track = 0; track < tracks; ++track) {
    std::uint64_t ends = chunk.marks(track, 0, pairs_at(first_lag)) +
                         chunk.marks(track, first_lag, first_lag + pairs_at(first_lag));
    for (std::size_t i = 0; i < far.size(); ++i) {
      far[i].ends[track] += ends;
      const std::size_t lag = first_lag + i;
      const std::size_t pairs = pairs_at(lag);
      ends -= chunk.mark(track, lag);
      ends = lag + pairs < end ? ends + chunk.mark(track, lag + pairs) : ends - chunk.mark(track, pairs - 1);
    }
  }
}

void count_ends(const Chunk& chunk, std::size_t tracks, std::size_t first_lag,
                std::span<spectrum::FarCounts> far) {
  for (std::size_t i = 0; i < far.size(); ++i) {
    const std::size_t lag = first_lag + i;
    far[i].pairs += chunk.pairs(kSites, kSites, lag);
    for (std::size_t track = 0; track < tracks; ++track) {
      far[i].ends[track] += chunk.pairs(track, kSites, lag) + chunk.pairs(kSites, track, lag);
    }
  }
}

void count_chunk(const Chunk& chunk, std::size_t tracks, const spectrum::LagRange& lags,
                 spectrum::SignalCounts& counts) {
  for (std::size_t lag = 0; lag <= kNearLags; ++lag) {
    spectrum::NearCounts& near = counts.near[lag];
    near.pairs += chunk.pairs(kSites, kSites, lag);
    for (std::size_t a = 0; a < tracks; ++a) {
      for (std::size_t b = 0; b < tracks; ++b) near.both[a][b] += chunk.pairs(a, b, lag);
    }
  }

  const std::size_t end = chunk.end_of_sites();
  if (end <= lags.first) return;
  const std::size_t lag_count = std::min(lags.size(), end - lags.first);
  counts.far.resize(std::max(counts.far.size(), lag_count));
  const std::span far(counts.far.data(), lag_count);
  for (std::size_t track = 0; track < tracks; ++track) {
    for (std::size_t i = 0; i < lag_count; ++i)
      far[i].both[track] += chunk.pairs(track, track, lags.first + i);
  }
  if (chunk.marks(kSites, 0, end) == end) return count_ends_of_run(chunk, end, tracks, lags.first, far);
  count_ends(chunk, tracks, lags.first, far);
}

void count_chunks(std::span<const Word> words, std::size_t length, const spectrum::Signal& signal,
                  const spectrum::LagRange& lags, SignalScratch& scratch, spectrum::SignalCounts& counts) {
  for (std::size_t start = 0; start < length; start += kChunkLength) {
    const std::size_t own = std::min(kChunkLength, length - start);
    const std::span rest = words.subspan(start / kWordLength);
    if (std::ranges::all_of(rest.first(words_for(own)), std::logical_not{}, &Word::valid)) continue;
    const Chunk chunk(rest.first(std::min(rest.size(), words_for(own + lags.last + 1))), own, signal,
                      scratch);
    count_chunk(chunk, signal.tracks(), lags, counts);
  }
  // Where the chunks fall decides how many empty lags there are, and must decide nothing that follows.
  while (!counts.far.empty() && counts.far.back().pairs == 0) counts.far.pop_back();
}

}  // namespace
}  // namespace dnaperiod::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dnaperiod::cpu {

HWY_EXPORT(count_chunks);

void count_signal(std::span<const Word> words, std::size_t length, const spectrum::Signal& signal,
                  const spectrum::LagRange& lags, SignalScratch& scratch, spectrum::SignalCounts& counts) {
  HWY_DYNAMIC_DISPATCH(count_chunks)(words, length, signal, lags, scratch, counts);
}

}  // namespace dnaperiod::cpu
#endif
