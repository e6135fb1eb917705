// The memory of one thread of the engine: a fixed piece of the GPU's, handed out in powers of two.
#pragma once

#include <cstddef>
#include <cstdint>

#include "cuda/arrays/engine/bytes.cuh"

namespace dnaperiod::gpu_arrays {

/// Ends the thread, and leaves its work to the CPU. Each kernel defines it.
__device__ inline void give_up();

/// A block of a kernel has one, since only one of its threads runs the engine.
class Arena {
 public:
  /// It gives up once `*is_dropped` is set, if that is not null.
  __device__ static void start(::std::byte* memory, ::std::size_t bytes,
                               const volatile ::std::uint32_t* is_dropped) {
    state() = {memory, static_cast<::std::uint32_t>(bytes) - kLeastBlock, 0, is_dropped, {}};
  }

  /// Memory that is never released.
  __device__ static void* take(::std::uint32_t bytes) {
    State& arena = state();
    bytes = (bytes + kLeastBlock - 1) / kLeastBlock * kLeastBlock;
    if (arena.left < bytes) give_up();
    arena.left -= bytes;
    return (arena.next += bytes) - bytes;
  }

  struct Block {
    void* memory;
    ::std::uint32_t bytes;
  };

  /// A block for the wanted bytes, which starts with the used ones of an old block, or of none.
  __device__ __noinline__ static Block move_to_larger(void* old, ::std::uint32_t used,
                                                      ::std::uint32_t old_bytes, ::std::uint32_t wanted) {
    State& arena = state();
    const int order = order_of(wanted);
    const bool should_look = ++arena.allocations % kAllocationsPerLook == 0 && arena.is_dropped != nullptr;
    if (order >= kOrders || (should_look && *arena.is_dropped != 0)) give_up();
    void* block = arena.free[order];
    if (block != nullptr) {
      arena.free[order] = *static_cast<Link*>(block);
    } else {
      block = take(kLeastBlock << order);
    }
    if (old != nullptr) {
      copy_bytes(block, old, used);
      release(old, old_bytes);
    }
    return {block, kLeastBlock << order};
  }

  __device__ __noinline__ static void release(void* block, ::std::uint32_t bytes) {
    void*& first = state().free[order_of(bytes)];
    *static_cast<Link*>(block) = first;
    first = block;
  }

 private:
  using Link [[gnu::may_alias]] = void*;

  static constexpr ::std::uint32_t kLeastBlock = 32;
  static constexpr int kOrders = 17;
  /// The flag lies in the host's memory, which is slow to read.
  static constexpr unsigned kAllocationsPerLook = 256;

  struct State {
    ::std::byte* next;
    ::std::uint32_t left;  ///< less a little that may be read past the last block
    unsigned allocations;
    const volatile ::std::uint32_t* is_dropped;
    void* free[kOrders];
  };

  __device__ static State& state() {
    __shared__ State of_block;
    return of_block;
  }

  __device__ static int order_of(::std::uint32_t bytes) {
    return 32 - __clz(static_cast<int>((bytes - 1) / kLeastBlock));
  }
};

}  // namespace dnaperiod::gpu_arrays
