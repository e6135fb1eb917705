// The containers that the engine uses, as far as it uses them. platform.cuh says why they are needed.
#pragma once

#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include "cuda/arrays/engine/arena.cuh"

namespace dnaperiod::gpu_arrays::std {

using size_t = ::std::uint32_t;

/// Its elements are moved as bytes when it grows, so none may point into itself.
template <typename T>
class vector {
 public:
  vector() = default;
  __device__ explicit vector(size_t count) { resize(count); }
  __device__ vector(size_t count, const T& value) { assign(count, value); }
  __device__ vector(const vector& other) { insert(end(), other.begin(), other.end()); }
  __device__ vector(vector&& other) noexcept { trade(other); }
  __device__ vector& operator=(vector other) noexcept {
    trade(other);
    return *this;
  }
  __device__ ~vector() {
    clear();
    release();
  }

  __device__ size_t size() const { return size_; }
  __device__ bool empty() const { return size_ == 0; }
  __device__ T* data() { return data_; }
  __device__ const T* data() const { return data_; }
  __device__ T* begin() { return data_; }
  __device__ const T* begin() const { return data_; }
  __device__ T* end() { return data_ + size_; }
  __device__ const T* end() const { return data_ + size_; }
  __device__ T& operator[](size_t i) { return data_[i]; }
  __device__ const T& operator[](size_t i) const { return data_[i]; }
  __device__ T& front() { return *data_; }
  __device__ const T& front() const { return *data_; }
  __device__ T& back() { return data_[size_ - 1]; }
  __device__ const T& back() const { return data_[size_ - 1]; }

  __device__ void reserve(size_t count) {
    if (__builtin_expect(count * kSize > bytes_, 0)) grow(count);
  }
  __device__ void clear() { cut(0); }
  __device__ void pop_back() { cut(size_ - 1); }

  /// A new element is all zero bytes.
  __device__ void resize(size_t count) {
    if (count > size_) {
      reserve(count);
      fill_bytes(static_cast<void*>(end()), (count - size_) * kSize, 0);
      size_ = count;
    }
    cut(count);
  }

  __device__ void assign(size_t count, T value) {
    clear();
    reserve(count);
    if constexpr (::std::is_integral_v<T>) {
      if (value == 0 || value == static_cast<T>(-1)) {
        fill_bytes(data_, count * kSize, static_cast<::std::uint32_t>(value));
        size_ = count;
      }
    }
    for (; size_ < count; ++size_) new (end()) T(value);
  }

  __device__ void push_back(T value) {
    reserve(size_ + 1);
    new (static_cast<void*>(data_ + size_++)) T(::std::move(value));
  }

  template <typename... Arguments>
  __device__ void emplace_back(Arguments&&... arguments) {
    push_back(T(::std::forward<Arguments>(arguments)...));
  }

  /// Only at the end.
  __device__ void insert(const T* /*end*/, const T* first, const T* last) {
    static_assert(::std::is_trivially_copyable_v<T>);
    const auto count = static_cast<size_t>(last - first);
    reserve(size_ + count);
    copy_bytes(end(), first, count * kSize);
    size_ += count;
  }

  __device__ T* erase(T* first, T* last) {
    if (first == last) return first;
    T* to = first;
    for (const T* stop = end(); last != stop; ++last) *to++ = ::std::move(*last);
    cut(static_cast<size_t>(to - data_));
    return first;
  }

 private:
  static constexpr size_t kSize = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer

  __device__ void cut(size_t count) {
    if constexpr (!::std::is_trivially_destructible_v<T>) {
      for (size_t i = count; i < size_; ++i) data_[i].~T();
    }
    size_ = count;
  }

  __device__ void trade(vector& other) {
    data_ = ::std::exchange(other.data_, data_);
    size_ = ::std::exchange(other.size_, size_);
    bytes_ = ::std::exchange(other.bytes_, bytes_);
  }

  __device__ void release() {
    if (data_ != nullptr) Arena::release(static_cast<void*>(data_), bytes_);
  }

  __device__ void grow(size_t count) {
    const Arena::Block block =
        Arena::move_to_larger(static_cast<void*>(data_), size_ * kSize, bytes_, count * kSize);
    data_ = static_cast<T*>(block.memory);
    bytes_ = block.bytes;
  }

  T* data_ = nullptr;
  size_t size_ = 0;
  size_t bytes_ = 0;  ///< of its block
};

struct string : vector<char> {
  using vector::vector;

  __device__ void operator+=(char code) { push_back(code); }
  __device__ void operator+=(const string& more) { insert(end(), more.begin(), more.end()); }

  /// Below, at or above 0.
  __device__ int compare(const string& other) const {
    for (size_t i = 0; i < size() && i < other.size(); ++i) {
      if ((*this)[i] != other[i]) return (*this)[i] - other[i];
    }
    return static_cast<int>(size() - other.size());
  }
  __device__ bool operator==(const string& other) const {
    return size() == other.size() && compare(other) == 0;
  }
};

// NOLINTNEXTLINE(misc-definitions-in-headers)
enum nullopt_t { nullopt };

template <typename T>
class optional {
 public:
  __device__ optional(nullopt_t /*none*/ = nullopt) {}
  __device__ optional(const T& value) { emplace(value); }
  __device__ optional(T&& value) { emplace(::std::move(value)); }
  __device__ optional(const optional& other) {
    if (other) emplace(*other);
  }
  __device__ optional(optional&& other) noexcept {
    if (other) emplace(::std::move(*other));
  }
  __device__ optional& operator=(optional other) noexcept {
    reset();
    if (other) emplace(::std::move(*other));
    return *this;
  }
  __device__ ~optional() { reset(); }

  __device__ explicit operator bool() const { return has_value_; }
  __device__ T& operator*() { return value_; }
  __device__ const T& operator*() const { return value_; }
  __device__ T* operator->() { return &value_; }
  __device__ const T* operator->() const { return &value_; }

  template <typename From>
  __device__ T& emplace(From&& from) {
    reset();
    has_value_ = true;
    return *new (&value_) T(::std::forward<From>(from));
  }

 private:
  __device__ void reset() {
    if (has_value_) value_.~T();
    has_value_ = false;
  }

  union {
    T value_;
  };
  bool has_value_ = false;
};

template <typename T>
class span {
 public:
  __device__ span(T* first, T* last) : first_(first), last_(last) {}
  __device__ span(T* first, size_t count) : first_(first), last_(first + count) {}

  __device__ size_t size() const { return static_cast<size_t>(last_ - first_); }
  __device__ T* begin() const { return first_; }
  __device__ T* end() const { return last_; }
  __device__ T& operator[](size_t i) const { return first_[i]; }

 private:
  T* first_;
  T* last_;
};

}  // namespace dnaperiod::gpu_arrays::std
