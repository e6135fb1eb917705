#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace dnaperiod {

/// Lends back ends to threads, so that their buffers serve batch after batch. It must outlive its loans.
template <typename T>
class LendingPool {
 public:
  using Loan = std::unique_ptr<T, std::function<void(T*)>>;

  explicit LendingPool(std::size_t capacity) : capacity_(capacity) {}

  /// The one that was returned last, or else a new one. At full capacity it waits for a return, in its
  /// turn, since batches are needed in their order.
  Loan borrow(const std::function<std::unique_ptr<T>()>& make) {
    std::unique_lock lock(mutex_);
    const std::size_t turn = asked_++;
    returned_.wait(lock, [&] { return turn == served_ && (!free_.empty() || all_.size() < capacity_); });
    ++served_;
    returned_.notify_all();
    if (free_.empty()) {
      free_.reserve(all_.size() + 1);  // so that no return can fail
      free_.push_back(all_.emplace_back(make()).get());
    }
    T* lent = free_.back();
    free_.pop_back();
    return {lent, [this](T* one) {
              const std::scoped_lock returning(mutex_);
              free_.push_back(one);
              returned_.notify_all();
            }};
  }

 private:
  std::size_t capacity_;
  std::size_t asked_ = 0;
  std::size_t served_ = 0;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<T>> all_;
  std::vector<T*> free_;
};

}  // namespace dnaperiod
