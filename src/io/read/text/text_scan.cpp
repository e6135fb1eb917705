// Text is taken 64 bytes at a time and turned into masks of one bit for each byte. Three of the masks are
// already the bit planes, but for the line ends, which are then shifted out.
#include "io/read/text/text_scan.hpp"

#include <array>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/read/text/text_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef DNAPERIOD_BYTE_CLASSES
#define DNAPERIOD_BYTE_CLASSES
namespace dnaperiod {
namespace {

// The class of a byte is the AND of two table entries, one for each nibble. A bit can thus stand for any set
// of bytes that share their high nibble, case aside. kHigh and kLow mean something only for a base.
constexpr std::uint8_t kBase = 0x03;
constexpr std::uint8_t kLetter = 0x1f;
constexpr std::uint8_t kHigh = 0x20;
constexpr std::uint8_t kLow = 0x40;
constexpr std::uint8_t kLineEnd = 0x80;

struct NibbleTables {
  alignas(16) std::array<std::uint8_t, 16> low{};
  alignas(16) std::array<std::uint8_t, 16> high{};

  constexpr NibbleTables() {
    constexpr std::array<std::string_view, 8> kBytesOfBit = {
        "ACGacg", "TUtu", "BDHKMNbdhkmn", "RSVWXYrsvwxy", "*-.", "GTUgtu", "CTUctu", "\n\r"};
    for (std::size_t bit = 0; bit < kBytesOfBit.size(); ++bit) {
      for (const char letter : kBytesOfBit[bit]) {
        low[letter & 15] |= static_cast<std::uint8_t>(1U << bit);
        high[letter >> 4] |= static_cast<std::uint8_t>(1U << bit);
      }
    }
  }

  constexpr std::uint8_t class_of(std::uint8_t byte) const { return low[byte & 15] & high[byte >> 4]; }
};

constexpr NibbleTables kClasses;

}  // namespace
}  // namespace dnaperiod
#endif

HWY_BEFORE_NAMESPACE();
namespace dnaperiod::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kStep = kWordLength;
using Tag = hn::CappedTag<std::uint8_t, kStep>;
using Bytes = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr std::size_t kLanes = hn::MaxLanes(kTag);

using Spare = std::array<std::uint8_t, kStep>;

/// The 64 bytes at `offset`. Past the end of the text they are zeros, at which every scan stops.
HWY_INLINE const std::uint8_t* step_at(std::string_view text, std::size_t offset, Spare& spare) {
  if (HWY_LIKELY(offset + kStep <= text.size())) return reinterpret_cast<const std::uint8_t*>(&text[offset]);
  spare.fill(0);
  text.copy(reinterpret_cast<char*>(spare.data()), kStep, offset);
  return spare.data();
}

HWY_INLINE std::uint64_t bits_of(hn::Mask<Tag> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(kTag, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

HWY_INLINE Bytes classes_of(Bytes bytes) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(kTag, kClasses.class_of(hn::GetLane(bytes)));
#else
  return hn::And(
      hn::TableLookupBytes(hn::LoadDup128(kTag, kClasses.low.data()), hn::And(bytes, hn::Set(kTag, 15))),
      hn::TableLookupBytes(hn::LoadDup128(kTag, kClasses.high.data()), hn::ShiftRight<4>(bytes)));
#endif
}

HWY_INLINE std::uint64_t having_none(Bytes classes, std::uint8_t bits) {
  return bits_of(hn::Eq(hn::And(classes, hn::Set(kTag, bits)), hn::Zero(kTag)));
}

HWY_INLINE std::uint64_t having(Bytes classes, std::uint8_t bit) {
  return bits_of(hn::TestBit(classes, hn::Set(kTag, bit)));
}

struct Masks {
  std::uint64_t high = 0;
  std::uint64_t low = 0;
  std::uint64_t non_bases = 0;
  std::uint64_t line_ends = 0;
  std::uint64_t returns = 0;
  std::uint64_t others = 0;
};

HWY_INLINE Masks masks_of(const std::uint8_t* step) {
  Masks masks;
  for (std::size_t lane = 0; lane < kStep; lane += kLanes) {
    const Bytes bytes = hn::LoadU(kTag, step + lane);
    const Bytes classes = classes_of(bytes);
    masks.high |= having(classes, kHigh) << lane;
    masks.low |= having(classes, kLow) << lane;
    masks.non_bases |= having_none(classes, kBase) << lane;
    masks.line_ends |= having(classes, kLineEnd) << lane;
    masks.returns |= bits_of(hn::Eq(bytes, hn::Set(kTag, '\r'))) << lane;
    masks.others |= having_none(classes, kLetter | kLineEnd) << lane;
  }
  return masks;
}

/// Closes up the places in `gaps`, whose bits are zero in every plane.
HWY_INLINE Word without(Word word, std::uint64_t gaps) {
  for (; gaps != 0; gaps = (gaps & (gaps - 1)) >> 1) {
    const std::uint64_t below = ~gaps & (gaps - 1);
    word.high = (word.high & below) | (word.high & ~below) >> 1;
    word.low = (word.low & below) | (word.low & ~below) >> 1;
    word.valid = (word.valid & below) | (word.valid & ~below) >> 1;
  }
  return word;
}

PackedRun pack(std::string_view text, Word* words, std::size_t size) {
  Spare spare;
  PackedRun run;
  Word* out = words + size / kWordLength;
  Word last = *out;
  std::size_t used = size % kWordLength;
  std::uint64_t after_return = 0;
  for (;; run.bytes += kStep) {
    const Masks masks = masks_of(step_at(text, run.bytes, spare));
    const std::uint64_t taken = ~masks.others & (masks.others - 1);
    const std::uint64_t line_ends = masks.line_ends & taken;
    const std::uint64_t valid = ~masks.non_bases & taken;
    const Word added = without({masks.high & valid, masks.low & valid, valid}, line_ends);

    run.lines += hwy::PopCount(line_ends & (masks.returns | ~(masks.returns << 1 | after_return)));
    after_return = masks.returns >> (kStep - 1);
    const std::size_t count = hwy::PopCount(taken ^ line_ends);
    run.positions += count;

    last = {last.high | added.high << used, last.low | added.low << used, last.valid | added.valid << used};
    if (used + count >= kWordLength) {
      *out++ = last;
      const std::size_t shift = kWordLength - 1 - used;
      last = {added.high >> 1 >> shift, added.low >> 1 >> shift, added.valid >> 1 >> shift};
    }
    used = (used + count) % kWordLength;
    if (masks.others != 0) {
      *out = last;
      run.bytes += hwy::PopCount(taken);
      return run;
    }
  }
}

struct EndsLine {
  HWY_INLINE hn::Mask<Tag> operator()(Bytes bytes) const {
    return hn::Or(hn::Or(hn::Eq(bytes, hn::Set(kTag, '\n')), hn::Eq(bytes, hn::Set(kTag, '\r'))),
                  hn::Eq(bytes, hn::Zero(kTag)));
  }
};

struct EndsQuality {
  /// Adding 1 makes 127 and all above it negative, or zero.
  HWY_INLINE hn::Mask<Tag> operator()(Bytes bytes) const {
    const hn::RebindToSigned<Tag> tag;
    return hn::RebindMask(kTag, hn::Lt(hn::BitCast(tag, hn::Add(bytes, hn::Set(kTag, 1))), hn::Set(tag, 34)));
  }
};

template <class Ends>
HWY_INLINE std::size_t length_before(std::string_view text, Ends ends) {
  Spare spare;
  for (std::size_t offset = 0;; offset += kStep) {
    const std::uint8_t* step = step_at(text, offset, spare);
    std::uint64_t found = 0;
    for (std::size_t lane = 0; lane < kStep; lane += kLanes) {
      found |= bits_of(ends(hn::LoadU(kTag, step + lane))) << lane;
    }
    if (found != 0) return offset + std::countr_zero(found);
  }
}

std::size_t measure_line(std::string_view text) { return length_before(text, EndsLine{}); }
std::size_t measure_quality(std::string_view text) { return length_before(text, EndsQuality{}); }

}  // namespace
}  // namespace dnaperiod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dnaperiod {

HWY_EXPORT(pack);
HWY_EXPORT(measure_line);
HWY_EXPORT(measure_quality);

bool is_sequence_letter(char letter) {
  return (kClasses.class_of(static_cast<std::uint8_t>(letter)) & kLetter) != 0;
}

PackedRun pack_lines(std::string_view text, Word* words, std::size_t size) {
  return HWY_DYNAMIC_DISPATCH(pack)(text, words, size);
}

std::size_t line_length(std::string_view text) { return HWY_DYNAMIC_DISPATCH(measure_line)(text); }

std::size_t quality_length(std::string_view text) { return HWY_DYNAMIC_DISPATCH(measure_quality)(text); }

}  // namespace dnaperiod
#endif
