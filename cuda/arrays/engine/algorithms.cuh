// The algorithms that the engine uses, as far as it uses them. platform.cuh says why they are needed.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "cuda/arrays/engine/rolled.cuh"

namespace dnaperiod::gpu_arrays::std {

// These take values, since the GPU cannot refer to a constant of the host.
template <typename T>
constexpr T min(T a, T b) {
  return b < a ? b : a;
}
template <typename T>
constexpr T max(T a, T b) {
  return a < b ? b : a;
}
template <typename T>
constexpr T clamp(T value, T low, T high) {
  return min(max(value, low), high);
}
template <typename T>
constexpr T abs(T value) {
  return value < 0 ? -value : value;
}

template <typename T, typename Value = T>
__device__ T exchange(T& place, Value&& value) {
  T old = ::std::move(place);
  place = ::std::forward<Value>(value);
  return old;
}

template <typename T>
__device__ void swap(T& a, T& b) noexcept {
  a = exchange(b, ::std::move(a));
}

template <typename Range>
__device__ ::std::int32_t ssize(const Range& range) {
  return static_cast<::std::int32_t>(range.size());
}

template <typename T, typename Value>
__device__ T* fill_n(T* first, int count, Value value) {
  for (int i = 0; i < count; ++i) first[i] = static_cast<T>(value);
  return first + count;
}

template <typename T>
__device__ void iota(T* first, T* last, int value) {
  for (; first != last; ++first) *first = value++;
}

template <typename T, typename Sum = T>
__device__ Sum reduce(const T* first, const T* last, Sum sum = 0) {
  for (; first != last; ++first) sum += *first;
  return sum;
}

template <typename T>
__device__ bool equal(const T* first, const T* last, const T* other) {
  while (first != last && *first == *other++) ++first;
  return first == last;
}

template <typename Vector, typename Test>
__device__ void erase_if(Vector& vector, const Test& test) {
  auto* kept = vector.begin();
  for (const auto& one : vector) {
    if (!test(one)) *kept++ = one;
  }
  vector.erase(kept, vector.end());
}

namespace ranges {

/// The place of a comparison, which is always `<`.
struct less {};

struct itself {
  template <typename T>
  __device__ const T& operator()(const T& value) const {
    return value;  // NOLINT(bugprone-return-const-ref-from-parameter): as std::identity
  }
};

template <typename Key, typename T>
__device__ decltype(auto) key_of(const Key& key, const T& value) {
  if constexpr (::std::is_member_object_pointer_v<Key>) {
    return value.*key;
  } else {
    return key(value);
  }
}

template <typename Range, typename Key = itself>
__device__ auto max_element(const Range& range, less /*order*/ = {}, Key key = {}) {
  auto best = range.begin();
  for (auto next = best; next != range.end(); ++next)
    best = key_of(key, *best) < key_of(key, *next) ? next : best;
  return best;
}

template <typename Range>
__device__ auto max(const Range& range) {
  auto best = *range.begin();
  for (const auto value : range) best = std::max(best, value);
  return best;
}

template <typename Range>
__device__ auto min(const Range& range) {
  auto best = *range.begin();
  for (const auto value : range) best = std::min(best, value);
  return best;
}

template <typename Range, typename Test>
__device__ int count_if(const Range& range, const Test& test) {
  int count = 0;
  for (const auto& one : range) count += test(one) ? 1 : 0;
  return count;
}

template <typename Range, typename Test>
__device__ bool any_of(const Range& range, const Test& test) {
  return count_if(range, test) != 0;
}

template <typename Range, typename Value>
__device__ void fill(const Range& range, Value value) {
  fill_n(range.begin(), ssize(range), value);
}

template <typename Range>
__device__ void reverse(Range&& range) {
  auto* const first = range.begin();
  for (int i = 0, j = ssize(range) - 1; i < j; ++i, --j) swap(first[i], first[j]);
}

// A part has few of anything, so the simplest searches and sorts are the fastest.
template <typename Range, typename Value, typename Key>
__device__ auto lower_bound(const Range& range, Value value, less /*order*/, Key key) {
  auto next = range.begin();
  while (next != range.end() && key_of(key, *next) < value) ++next;
  return next;
}

template <typename Range, typename Before>
__device__ void sort_by(Range&& range, const Before& is_before) {
  auto* const first = range.begin();
  for (int i = 1, count = ssize(range); i < count; ++i) {
    auto moved = ::std::move(first[i]);
    int place = i;
    for (; place > 0 && is_before(moved, first[place - 1]); --place)
      first[place] = ::std::move(first[place - 1]);
    first[place] = ::std::move(moved);
  }
}

template <typename Range, typename Key = itself>
__device__ void stable_sort(Range&& range, less /*order*/ = {}, Key key = {}) {
  sort_by(range, [key](const auto& a, const auto& b) { return key_of(key, a) < key_of(key, b); });
}

template <typename Range, typename Key = itself>
__device__ void sort(Range&& range, less order = {}, Key key = {}) {
  stable_sort(range, order, key);
}

template <typename Range, typename Iterator, typename Before>
__device__ void nth_element(Range& range, Iterator /*nth*/, const Before& is_before) {
  sort_by(range, is_before);
}

}  // namespace ranges
}  // namespace dnaperiod::gpu_arrays::std
