// Compiles the engine of src/arrays a second time, for one thread of a GPU. Include it before any of that.
//
// The second engine is named gpu_arrays, and its numbers have 32 bits. It has a namespace std of its own,
// with only what is known to work: nvcc accepts much of the real one in a kernel, and then silently drops the
// calls that it cannot compile, as in std::optional, std::copy and std::countr_zero.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <tuple>
#include <utility>

#include "cuda/arrays/engine/algorithms.cuh"
#include "cuda/arrays/engine/containers.cuh"
#include "sequence/packed_sequence.hpp"

#define DNAPERIOD_ARRAYS_PLATFORM
#define PORTABLE __device__
#define PORTABLE_ONCE __device__ __noinline__
#define PORTABLE_TABLE __device__
#define arrays gpu_arrays

namespace dnaperiod::gpu_arrays {
namespace std {

using ::std::array, ::std::pair, ::std::tuple, ::std::move, ::std::numeric_limits;
using ::std::int8_t, ::std::int16_t, ::std::int32_t, ::std::int64_t;
using ::std::nearbyint, ::std::sqrt;
using ::std::uint8_t, ::std::uint16_t, ::std::uint32_t, ::std::uint64_t;

__device__ inline void memcpy(void* to, const void* from, size_t bytes) { copy_bytes(to, from, bytes); }

__device__ inline int countl_zero(uint64_t bits) { return __clzll(static_cast<long long>(bits)); }
__device__ inline int countr_zero(uint64_t bits) { return countl_zero(__brevll(bits)); }
__device__ inline int countr_zero(uint32_t bits) { return __clz(static_cast<int>(__brev(bits))); }
__device__ inline int bit_width(uint64_t bits) { return 64 - countl_zero(bits); }

}  // namespace std

using Position = std::int32_t;
using Bits = std::int32_t;

/// __byte_perm(), without the instruction that it spends on clearing bits of the selector.
__device__ inline std::uint32_t pick_bytes(std::uint32_t first, std::uint32_t second,
                                           std::uint32_t selector) {
#ifdef __CUDA_ARCH__
  asm("prmt.b32 %0, %0, %1, %2;" : "+r"(first) : "r"(second), "r"(selector));
  return first;
#else
  return __byte_perm(first, second, selector);
#endif
}

__device__ inline std::uint64_t bytes_in_order(std::uint64_t bytes, Position flip) {
  const auto low = static_cast<std::uint32_t>(bytes);
  const auto high = static_cast<std::uint32_t>(bytes >> 32);
  const std::uint32_t selector = flip != 0 ? 0x4567 : 0x3210;
  return std::uint64_t{pick_bytes(high, low, selector)} << 32 | pick_bytes(low, high, selector);
}

__device__ inline Bits sum_of_eight(std::uint64_t bytes) {
  const std::uint32_t low = __dp4a(static_cast<std::uint32_t>(bytes), 0x01010101U, 0U);
  return static_cast<Bits>(__dp4a(static_cast<std::uint32_t>(bytes >> 32), 0x01010101U, low));
}

/// The sum of up to 256 bytes, each without its lowest bits.
__device__ inline Bits sum_of_bytes(const std::uint8_t* at, Position count, int dropped) {
  const unsigned skipped = misalignment(at, 4);
  // NOLINTNEXTLINE(modernize-use-auto): auto would lose the type's attribute
  const AnyWord* word = reinterpret_cast<const AnyWord*>(at - skipped);
  const std::uint32_t kept = 0x01010101U * (0xFFU >> dropped << dropped);
  std::uint32_t wanted = 0x01010101U << 8 * skipped;
  std::uint32_t sum = 0;
  for (count += static_cast<Position>(skipped); count > 4; count -= 4, wanted = 0x01010101U)
    sum = __dp4a(*word++ & kept, wanted, sum);
  return static_cast<Bits>(__dp4a(*word & kept, wanted & __funnelshift_lc(~0U, 0, 8 * count), sum) >>
                           dropped);
}

using Bundle = Bits;
inline constexpr std::size_t kBundleSize = 1;

template <typename Of>
__device__ Bundle bundle_of(const Of& of) {
  return of(0);
}

__device__ inline Bits cost_at(Bundle bundle, std::size_t /*i*/) { return bundle; }
__device__ inline Bits greatest(Bundle bundle) { return bundle; }

}  // namespace dnaperiod::gpu_arrays
