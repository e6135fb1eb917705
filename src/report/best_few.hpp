#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace dnaperiod::report {

/// Keeps the best of all the items that it is given. `IsBetter` is a strict total order.
template <typename Item, typename IsBetter>
class BestFew {
 public:
  explicit BestFew(std::size_t capacity) : capacity_(capacity) {}

  /// `key` is an item, or anything else that `IsBetter` compares with one.
  template <typename Key>
  bool would_keep(const Key& key) const {
    return heap_.size() < capacity_ || (capacity_ != 0 && IsBetter{}(key, heap_.front()));
  }

  void add(Item item) {
    if (!would_keep(item)) return;
    if (heap_.size() == capacity_) {
      std::pop_heap(heap_.begin(), heap_.end(), IsBetter{});
      heap_.pop_back();
    }
    heap_.push_back(std::move(item));
    std::push_heap(heap_.begin(), heap_.end(), IsBetter{});
  }

  /// The items, best first. It is then empty.
  std::vector<Item> take() {
    std::sort_heap(heap_.begin(), heap_.end(), IsBetter{});
    return std::exchange(heap_, {});
  }

 private:
  std::size_t capacity_;
  std::vector<Item> heap_;  ///< the worst is on top
};

}  // namespace dnaperiod::report
