#pragma once

#include <hwy/aligned_allocator.h>

#include <cstddef>
#include <new>

namespace dnaperiod::cpu {

/// Working memory that is aligned for any vector, only ever grows, and keeps no contents.
template <typename T>
class Scratch {
 public:
  T* reserve(std::size_t count) {
    if (count > capacity_ || !memory_) {
      memory_.reset();
      memory_ = hwy::AllocateAligned<T>(count + 1);
      if (!memory_) throw std::bad_alloc();
      capacity_ = count;
    }
    return memory_.get();
  }

 private:
  hwy::AlignedFreeUniquePtr<T[]> memory_;
  std::size_t capacity_ = 0;
};

}  // namespace dnaperiod::cpu
