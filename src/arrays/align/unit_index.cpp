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

/// The eight bases from there on, in two bits each, the last in the lowest.
PORTABLE std::uint32_t packed_bases(const Strand& strand, Position at) {
  constexpr std::uint32_t kGather = 0x40100401;  // brings four bases to the top byte
  const std::uint64_t bases = strand.eight_bases(at);
  return static_cast<std::uint32_t>(bases) * kGather >> 24 << 8 |
         static_cast<std::uint32_t>(bases >> 32) * kGather >> 24;
}

}  // namespace

PORTABLE_ONCE void UnitIndex::build() {
  const Position period = ring_->period();
  // NOLINTNEXTLINE(readability-redundant-casting): before GCC 13, it has its argument's type
  const auto bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(period)));
  k_ = std::clamp(6 + bits / 2, 8, 15);
  const int slot_bits = std::max(bits, 4);
  const Hash hash = hash_ = {(1U << 2 * k_) - 1, 32 - slot_bits};
  slots_.clear();
  slots_.resize(std::size_t{1} << slot_bits);
  entries_.resize(period + 1);
  const Code* codes = ring_->codes();
  std::uint32_t bases = 0;
  for (Position i = 1; i < k_; ++i) bases = bases << 2 | (*codes++ & 3U);
  for (std::int32_t entry = 1; entry <= period; ++entry) {
    bases = bases << 2 | (*codes++ & 3U);
    const std::uint32_t kmer = hash.kmer(bases);
    Slot& slot = slots_[hash.slot(kmer)];
    slot.endings |= 1U << kmer % 32;
    entries_[entry] = {kmer, std::exchange(slot.latest, entry)};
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
  std::int32_t entry = slots_[hash_.slot(kmer)].latest;
  for (int tries = 0; entry != 0 && tries < kMostTries; ++tries, entry = entries_[entry].earlier) {
    if (entries_[entry].kmer != kmer) continue;
    const Position phase = entry - 1;
    if (best.matches != 0 && position - best.anchor.position == phase - best.anchor.phase) continue;
    const Position count = matches(strand, {position, phase});
    if (count > best.matches && count >= k_) best = {{position, phase}, count};
  }
}

PORTABLE_ONCE std::optional<Anchor> UnitIndex::find(const Strand& strand, Range starts) {
  if (k_ == 0) build();
  Find best{};
  Position end = std::min(starts.end, strand.bounds().end - k_ + 1);
  const Hash hash = hash_;
  const Slot* const slots = slots_.data();
  std::uint64_t bases = 0;
  for (Position at = starts.start - 16; at < end; at += 8) {
    bases = bases << 16 | packed_bases(strand, at + 16);
    if (at < starts.start) continue;
    const std::uint64_t kmers =
        bases >> 2 * (17 - k_);  // the eight that start here, the last in the lowest bits
    unsigned likely = 0;
    for (int shift = 0; shift < 16; shift += 2) {
      const std::uint32_t kmer = hash.kmer(kmers >> shift);
      likely = 2 * likely + (slots[hash.slot(kmer)].endings >> kmer % 32 & 1);
    }
    for (; likely != 0; likely &= likely - 1) {
      const int i = std::countr_zero(likely);
      if (at + i >= end) break;
      try_kmer(strand, at + i, hash.kmer(kmers >> 2 * (7 - i)), best);
      if (best.matches != 0) end = std::min(end, at + i + 1 + kLookAhead);
    }
  }
  return best.matches != 0 ? std::optional(best.anchor) : std::nullopt;
}

}  // namespace dnaperiod::arrays
