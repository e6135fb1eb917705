// Bytes at any address, for a thread that can read and write only aligned words. A word may be read past the
// end of any of them.
#pragma once

#include <cstdint>

#include "cuda/arrays/engine/rolled.cuh"

namespace dnaperiod::gpu_arrays {

using AnyWord [[gnu::may_alias]] = ::std::uint32_t;
using AnyDoubleWord [[gnu::may_alias]] = ::std::uint64_t;

__device__ inline unsigned misalignment(const void* at, unsigned size) {
  return static_cast<unsigned>(reinterpret_cast<::std::uintptr_t>(at)) % size;
}

__device__ inline ::std::uint64_t eight_bytes(const ::std::uint8_t* at) {
  const auto address = reinterpret_cast<::std::uintptr_t>(at);
  // NOLINTNEXTLINE(performance-no-int-to-ptr,modernize-use-auto): auto would lose the type's attribute
  const AnyWord* words = reinterpret_cast<const AnyWord*>(address & ~::std::uintptr_t{3});
  const unsigned shift = 8 * static_cast<unsigned>(address);
  return ::std::uint64_t{__funnelshift_r(words[1], words[2], shift)} << 32 |
         __funnelshift_r(words[0], words[1], shift);
}

__device__ inline void put_eight_bytes(void* aligned, ::std::uint64_t bytes) {
  *static_cast<AnyDoubleWord*>(aligned) = bytes;
}

__device__ __noinline__ inline void copy_bytes(void* to, const void* from, ::std::uint32_t count) {
  auto* out = static_cast<::std::uint8_t*>(to);
  const auto* in = static_cast<const ::std::uint8_t*>(from);
  for (; count != 0 && misalignment(out, 8) != 0; --count) *out++ = *in++;
  for (; count >= 8; count -= 8, out += 8, in += 8) put_eight_bytes(out, eight_bytes(in));
  for (; count != 0; --count) *out++ = *in++;
}

/// With 0 or 255. It may fill up to the next multiple of 16.
__device__ __noinline__ inline void fill_bytes(void* to, ::std::uint32_t count, ::std::uint32_t byte) {
  struct [[gnu::may_alias]] alignas(16) Sixteen {
    ::std::uint32_t words[4];
  };
  auto* out = static_cast<::std::uint8_t*>(to);
  auto left = static_cast<int>(count);
  for (; left > 0 && misalignment(out, 16) != 0; --left) *out++ = static_cast<::std::uint8_t>(byte);
  const ::std::uint32_t word = byte == 0 ? 0 : ~0U;
  for (; left > 0; left -= 16, out += 16) *reinterpret_cast<Sixteen*>(out) = {{word, word, word, word}};
}

}  // namespace dnaperiod::gpu_arrays
