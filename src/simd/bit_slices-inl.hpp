// Bit-sliced counting. A vector is a row of one-bit lanes, and a number is spread over several vectors (its
// slices), lowest bit first. Adding one more bit to every lane then costs one full adder on average: two
// instructions with AVX-512 and five without, whatever the width, and no population count.

// Highway includes this file once for each instruction set.
#if defined(DNAPERIOD_CPU_BIT_SLICES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DNAPERIOD_CPU_BIT_SLICES_INL
#undef DNAPERIOD_CPU_BIT_SLICES_INL
#else
#define DNAPERIOD_CPU_BIT_SLICES_INL
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace dnaperiod::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using BitsTag = hn::ScalableTag<std::uint64_t>;
using Bits = hn::Vec<BitsTag>;

inline constexpr BitsTag kBitsTag;
inline constexpr std::size_t kVectorWords = hn::MaxLanes(kBitsTag);
inline constexpr std::size_t kVectorBytes = 8 * kVectorWords;
inline constexpr std::size_t kVectorBits = 64 * kVectorWords;

HWY_INLINE Bits load_bytes(const std::uint8_t* bytes) {
  return hn::LoadU(kBitsTag, reinterpret_cast<const std::uint64_t*>(bytes));
}

HWY_INLINE bool any(Bits bits) { return !hn::AllTrue(kBitsTag, hn::Eq(bits, hn::Zero(kBitsTag))); }

/// The bits of a plane from `shift` (0 to 63) past the start of `words`.
HWY_INLINE Bits load_shifted(const std::uint64_t* words, int shift) {
  return hn::Or(hn::ShiftRightSame(hn::LoadU(kBitsTag, words), shift),
                hn::ShiftLeftSame(hn::ShiftLeft<1>(hn::LoadU(kBitsTag, words + 1)), 63 - shift));
}

/// One vector for each of A, C, G and T, set where the sequence has that base.
struct OneHot {
  Bits base[4];
};

HWY_INLINE OneHot one_hot(Bits high, Bits low, Bits valid) {
  return {{hn::AndNot(hn::Or(high, low), valid), hn::AndNot(high, low), hn::AndNot(low, high),
           hn::And(high, low)}};
}

/// Adds `a` and `b` to the slice `sum`, and returns the carry.
HWY_INLINE Bits full_add(Bits& sum, Bits a, Bits b) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  // The instruction overwrites its first operand, so the carry is found from the new sum, to spare a copy:
  // it is `a` where a == b, and otherwise the new sum's complement.
  constexpr int kCarryFromSum = 0xd4;
  sum = hn::Xor3(sum, a, b);
  return Bits{_mm512_ternarylogic_epi64(a.raw, b.raw, sum.raw, kCarryFromSum)};
#else
  const Bits differ = hn::Xor(a, b);
  const Bits carry = hn::Or(hn::And(a, b), hn::And(differ, sum));
  sum = hn::Xor(sum, differ);
  return carry;
#endif
}

/// Adds the 2^kSlices vectors inputs(first), inputs(first + 1), ... to the number in `slices`, and returns
/// the carry out of its top slice.
template <std::size_t kSlices, typename Inputs>
HWY_INLINE Bits add_inputs(Bits* slices, const Inputs& inputs, std::size_t first = 0) {
  if constexpr (kSlices == 0) {
    return inputs(first);
  } else {
    const Bits a = add_inputs<kSlices - 1>(slices, inputs, first);
    const Bits b = add_inputs<kSlices - 1>(slices, inputs, first + (std::size_t{1} << (kSlices - 1)));
    return full_add(slices[kSlices - 1], a, b);
  }
}

}  // namespace dnaperiod::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
