#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "counts/backend.hpp"

namespace dnaperiod {

/// Lends back ends to threads, so that their buffers serve batch after batch. It must outlive its loans.
class BackendPool {
 public:
  struct Return {
    BackendPool* pool;
    void operator()(Backend* backend) const { pool->take_back(backend); }
  };
  using Loan = std::unique_ptr<Backend, Return>;

  BackendPool(std::function<std::unique_ptr<Backend>()> make, std::size_t capacity)
      : make_(std::move(make)), capacity_(capacity) {
    free_.reserve(capacity);
  }

  /// The back end that was returned last, or else a new one. At full capacity it waits for a return.
  Loan borrow() {
    std::unique_lock lock(mutex_);
    returned_.wait(lock, [this] { return !free_.empty() || all_.size() < capacity_; });
    if (free_.empty()) return Loan(all_.emplace_back(make_()).get(), {this});
    Loan loan(free_.back(), {this});
    free_.pop_back();
    return loan;
  }

 private:
  void take_back(Backend* backend) {
    const std::scoped_lock lock(mutex_);
    free_.push_back(backend);
    returned_.notify_all();
  }

  std::function<std::unique_ptr<Backend>()> make_;
  std::size_t capacity_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<Backend>> all_;
  std::vector<Backend*> free_;
};

}  // namespace dnaperiod
