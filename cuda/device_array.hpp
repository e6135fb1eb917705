#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "cuda/resources.hpp"

namespace dnaperiod::cuda {

/// Device memory with no pinned twin, for arrays that can be as large as a genome. It only ever grows, and
/// growing loses its contents.
template <typename T>
class DeviceArray {
 public:
  T* get() const { return memory_.get(); }

  T* reserve(std::size_t count) {
    if (count > capacity_) {
      *this = {};
      void* memory = nullptr;
      check(cudaMalloc(&memory, count * sizeof(T)), "allocate device memory", true);
      memory_.reset(static_cast<T*>(memory));
      capacity_ = count;
    }
    return get();
  }

  /// `values` must stay as they are until the stream has been waited for.
  T* upload(std::span<const T> values, cudaStream_t stream) {
    check(cudaMemcpyAsync(reserve(values.size()), values.data(), values.size_bytes(), cudaMemcpyHostToDevice,
                          stream),
          "copy to the GPU");
    return get();
  }

  /// Sets every byte of `count` elements.
  T* fill(std::size_t count, int byte, cudaStream_t stream) {
    check(cudaMemsetAsync(reserve(count), byte, count * sizeof(T), stream), "clear device memory");
    return get();
  }

  /// Waits for the kernels on the stream, and gives the first `count` elements.
  std::vector<T> download(std::size_t count, cudaStream_t stream) const {
    check(cudaGetLastError(), "launch the kernels");
    std::vector<T> values(count);
    check(cudaStreamSynchronize(stream), "run the kernels");
    check(cudaMemcpyAsync(values.data(), get(), count * sizeof(T), cudaMemcpyDeviceToHost, stream),
          "copy from the GPU");
    check(cudaStreamSynchronize(stream), "copy from the GPU");
    return values;
  }

 private:
  std::unique_ptr<T, Releaser<cudaFree>> memory_;
  std::size_t capacity_ = 0;
};

}  // namespace dnaperiod::cuda
