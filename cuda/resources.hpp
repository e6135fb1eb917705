// Small owners of CUDA resources.
#pragma once

#include <cuda_runtime_api.h>
#include <sys/mman.h>

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <string>

#include "cuda/device.hpp"
#include "sequence/packed_sequence.hpp"

namespace dnaperiod::cuda {

/// A lack of memory leaves the CPU able to go on, and so does any failure of an action that `gets_memory`.
inline void check(cudaError_t status, const char* action, bool gets_memory = false) {
  if (status == cudaSuccess) return;
  const std::string message = std::string("CUDA failed to ") + action + ": " + cudaGetErrorString(status);
  if (status != cudaErrorMemoryAllocation && !gets_memory) throw Fault(message);
  cudaGetLastError();  // or the thread's next launch would seem to fail too
  throw Unavailable(message);
}

template <auto kRelease>
struct Releaser {
  void operator()(auto* handle) const { kRelease(handle); }
};

using Stream = std::unique_ptr<CUstream_st, Releaser<cudaStreamDestroy>>;
using Event = std::unique_ptr<CUevent_st, Releaser<cudaEventDestroy>>;

/// The blocks of an urgent stream start before those that wait in others.
inline Stream make_stream(bool is_urgent = false) {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, is_urgent ? -1 : 0), "create a stream");
  return Stream(stream);
}

inline Event make_event(unsigned flags) {
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, flags), "create an event");
  return Event(event);
}

inline void release_pinned(std::byte* memory) {
  cudaHostUnregister(memory);
  std::free(memory);
}

using PinnedMemory = std::unique_ptr<std::byte, Releaser<release_pinned>>;

inline constexpr std::size_t kHugePage = std::size_t{2} << 20;

/// cudaMallocHost() holds up every stream while it clears and pins small pages, up to a millisecond a
/// megabyte. Huge pages that this thread has already cleared are pinned in microseconds.
inline PinnedMemory make_pinned(std::size_t bytes) {
  const std::size_t size = ceil_div(bytes, kHugePage) * kHugePage;
  std::unique_ptr<void, Releaser<std::free>> memory(std::aligned_alloc(kHugePage, size));
  if (!memory) throw std::bad_alloc();
  madvise(memory.get(), size, MADV_HUGEPAGE);
  std::memset(memory.get(), 0, size);
  check(cudaHostRegister(memory.get(), size, cudaHostRegisterDefault), "pin host memory", true);
  return PinnedMemory(static_cast<std::byte*>(memory.release()));
}

/// Pinned host memory that kernels read and write. It only ever grows, and growing loses its contents.
class MappedBuffer {
 public:
  void reserve(std::size_t bytes) {
    if (bytes <= capacity_) return;
    const std::size_t wanted = ceil_div(bytes, kHugePage) * kHugePage;
    *this = {};
    host_ = make_pinned(wanted);
    check(cudaHostGetDevicePointer(&device_, host_.get(), 0), "map host memory", true);
    capacity_ = wanted;
  }

  template <typename T = std::byte>
  T* host(std::size_t offset) const {
    return reinterpret_cast<T*>(host_.get() + offset);
  }

  template <typename T = std::byte>
  T* device(std::size_t offset) const {
    return reinterpret_cast<T*>(static_cast<std::byte*>(device_) + offset);
  }

 private:
  PinnedMemory host_;
  void* device_ = nullptr;
  std::size_t capacity_ = 0;
};

/// Pinned host memory and device memory of the same size. It only ever grows, and growing loses its contents.
class MirroredBuffer {
 public:
  void reserve(std::size_t bytes) {
    if (bytes <= capacity_) return;
    // Allocating stalls every stream, so leave room for a next batch that is a little larger.
    const std::size_t wanted = bytes + bytes / 4;
    *this = {};
    void* memory = nullptr;
    check(cudaMalloc(&memory, wanted), "allocate device memory", true);
    device_.reset(static_cast<std::byte*>(memory));
    host_ = make_pinned(wanted);
    capacity_ = wanted;
  }

  template <typename T = std::byte>
  T* host(std::size_t offset) const {
    return reinterpret_cast<T*>(host_.get() + offset);
  }

  template <typename T = std::byte>
  T* device(std::size_t offset) const {
    return reinterpret_cast<T*>(device_.get() + offset);
  }

 private:
  PinnedMemory host_;
  std::unique_ptr<std::byte, Releaser<cudaFree>> device_;
  std::size_t capacity_ = 0;
};

}  // namespace dnaperiod::cuda
