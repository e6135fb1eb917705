#include "arrays/align/unit_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "sequence/packed_sequence.hpp"

namespace dnaperiod::arrays {
namespace {

/// A unit with a repeat inside has a k-mer many times, and only so many are tried.
constexpr int kMostTries = 12;
/// How far the search goes on after its first find.
constexpr Position kLookAhead = 12;

}  // namespace

PORTABLE_ONCE void UnitIndex::build() {
  const Position period = ring_->period();
  // NOLINTNEXTLINE(readability-redundant-casting): before GCC 13, it has its argument's type
  const auto bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(period)));
  k_ = std::clamp(6 + bits / 2, 8, 15);
  mask_ = (1U << 2 * k_) - 1;
  const int slot_bits = std::max(bits, 4);
  shift_ = 32 - slot_bits;
  first_.assign(std::size_t{1} << slot_bits, -1);
  entries_.resize(period);
  filter_.assign(first_.size() << kFilterBits >> 5, 0);
  const Code* codes = ring_->codes();
  std::uint32_t kmer = 0;
  for (Position i = 0; i + 1 < k_; ++i) kmer = pushed(kmer, codes[i]);
  for (std::int32_t phase = 0; phase < period; ++phase) {
    kmer = pushed(kmer, codes[phase + k_ - 1]);
    entries_[phase] = {kmer, std::exchange(first_[slot(kmer)], phase)};
    filter_[fine_slot(kmer) / 32] |= 1U << fine_slot(kmer) % 32;
  }
}

PORTABLE_ONCE Position UnitIndex::matches(const Strand& strand, Anchor anchor) const {
  const Code* codes = ring_->codes() + anchor.phase;
  const Position length = std::min(kWindow, strand.bounds().end - anchor.position);
  std::uint64_t unequal = 0;  // a count in each byte
  for (Position i = 0; i < length; i += 8) {
    const std::uint64_t bytes =
        (strand.eight_codes(anchor.position + i) ^ eight_bytes(codes + i)) & low_bits(8 * (length - i));
    unequal += (bytes + kEachByte * 15) >> 4 & kEachByte;
  }
  return length - static_cast<Position>(unequal * kEachByte >> 56);
}

PORTABLE void UnitIndex::try_kmer(const Strand& strand, Position position, std::uint32_t kmer,
                                  Find& best) const {
  std::int32_t phase = first_[slot(kmer)];
  for (int tries = 0; phase >= 0 && tries < kMostTries; ++tries, phase = entries_[phase].next) {
    if (entries_[phase].kmer != kmer) continue;
    if (best.matches != 0 && position - best.anchor.position == phase - best.anchor.phase) continue;
    const Position count = matches(strand, {position, phase});
    if (count > best.matches && count >= k_) best = {{position, phase}, count};
  }
}

PORTABLE_ONCE std::optional<Anchor> UnitIndex::find(const Strand& strand, Range starts) {
  if (k_ == 0) build();
  Find best{};
  Position end = std::min(starts.end + k_ - 1, strand.bounds().end);
  const std::uint32_t* filter = filter_.data();
  std::uint64_t bases = 0;
  for (Position at = starts.start; at < end; at += 8) {
    std::uint64_t codes = strand.eight_bases(at);
    unsigned likely = 0;
    for (int i = 0; i < 8; ++i, codes >>= 8) {
      bases = bases << 2 | (codes & 3);
      const std::size_t bit = fine_slot(static_cast<std::uint32_t>(bases) & mask_);
      likely |= (filter[bit / 32] >> bit % 32 & 1) << i;
    }
    for (; likely != 0; likely &= likely - 1) {
      const int i = std::countr_zero(likely);
      const Position first = at + i + 1 - k_;
      if (first < starts.start || at + i >= end) continue;
      try_kmer(strand, first, static_cast<std::uint32_t>(bases >> 2 * (7 - i)) & mask_, best);
      if (best.matches != 0) end = std::min(end, at + i + 1 + kLookAhead);
    }
  }
  return best.matches != 0 ? std::optional(best.anchor) : std::nullopt;
}

}  // namespace dnaperiod::arrays
