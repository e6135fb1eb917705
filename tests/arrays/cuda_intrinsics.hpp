// The intrinsics that the GPU's engine calls, as the CUDA Math API defines them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

// NOLINTBEGIN(bugprone-reserved-identifier)
#define __device__
#define __noinline__
#define __shared__ static thread_local

inline int __clz(int bits) { return std::countl_zero(static_cast<std::uint32_t>(bits)); }
inline int __clzll(long long bits) { return std::countl_zero(static_cast<std::uint64_t>(bits)); }
inline int __popcll(std::uint64_t bits) { return std::popcount(bits); }

inline std::uint64_t __brevll(std::uint64_t bits) {
  bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
  bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
  return __builtin_bswap64((bits & 0x0F0F0F0F0F0F0F0F) << 4 | (bits >> 4 & 0x0F0F0F0F0F0F0F0F));
}
inline std::uint32_t __brev(std::uint32_t bits) { return static_cast<std::uint32_t>(__brevll(bits) >> 32); }

inline std::uint32_t __funnelshift_r(std::uint32_t low, std::uint32_t high, unsigned shift) {
  return static_cast<std::uint32_t>((std::uint64_t{high} << 32 | low) >> shift % 32);
}
inline std::uint32_t __funnelshift_lc(std::uint32_t low, std::uint32_t high, unsigned shift) {
  return static_cast<std::uint32_t>((std::uint64_t{high} << 32 | low) << std::min(shift, 32U) >> 32);
}

inline std::uint32_t __byte_perm(std::uint32_t low, std::uint32_t high, std::uint32_t selector) {
  std::uint32_t result = 0;
  for (int i = 0; i < 4; ++i)
    result |=
        static_cast<std::uint32_t>((std::uint64_t{high} << 32 | low) >> 8 * (selector >> 4 * i & 7) & 255)
        << 8 * i;
  return result;
}

inline std::uint32_t __dp4a(std::uint32_t a, std::uint32_t b, std::uint32_t sum) {
  for (int shift = 0; shift < 32; shift += 8) sum += (a >> shift & 255) * (b >> shift & 255);
  return sum;
}

template <typename Operation>
std::uint32_t on_halves(std::uint32_t a, std::uint32_t b, const Operation& operation) {
  const auto half = [&](int shift) {
    const int value = operation(static_cast<std::int16_t>(a >> shift), static_cast<std::int16_t>(b >> shift));
    return (static_cast<std::uint32_t>(value) & 0xFFFF) << shift;
  };
  return half(0) | half(16);
}
inline std::uint32_t __vmaxs2(std::uint32_t a, std::uint32_t b) {
  return on_halves(a, b, [](int x, int y) { return std::max(x, y); });
}
inline std::uint32_t __vmins2(std::uint32_t a, std::uint32_t b) {
  return on_halves(a, b, [](int x, int y) { return std::min(x, y); });
}
inline std::uint32_t __viaddmax_s16x2(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  return __vmaxs2(on_halves(a, b, [](int x, int y) { return x + y; }), c);
}

inline void __threadfence_system() {}
// NOLINTEND(bugprone-reserved-identifier)
