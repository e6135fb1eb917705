#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace dnaperiod {

/// Jobs that are claimed one at a time, worked on side by side, and handed back in the order of their claims.
/// A fixed ring of Job objects is used over and over, which bounds memory.
template <class Job>
class OrderedJobs {
 public:
  struct Steps {
    std::function<bool(Job&)> claim;  ///< sets up the next job; false if there is none
    std::function<void(Job&)> work;
    std::function<void()> interrupt;  ///< wakes a claim that waits for input
  };

  OrderedJobs(unsigned threads, Steps steps)
      : steps_(std::move(steps)),
        threads_(threads > 1 ? std::min(threads, kMostThreads) : 0),
        slots_(2 * threads_ + 1) {}

  ~OrderedJobs() {
    if (workers_.empty()) return;
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    freed_.notify_all();
    steps_.interrupt();
    for (std::thread& worker : workers_) worker.join();
  }

  /// Until this is called, next() does each job itself. Later calls do nothing.
  void start_threads() {
    try {
      for (unsigned left = std::exchange(threads_, 0); left > 0; --left) {
        workers_.emplace_back([this] { serve(); });
      }
    } catch (const std::system_error&) {
      // Under a cap on threads or memory, fewer threads do the same work.
    }
  }

  /// The next job, valid until the next call, or null after the last. Throws what a step threw for it.
  /// After null or an exception it must not be called again.
  Job* next() {
    if (workers_.empty()) {
      Job& job = slots_.back().job;
      if (!steps_.claim(job)) return nullptr;
      steps_.work(job);
      return &job;
    }
    std::unique_lock lock(mutex_);
    Slot& slot = slots_[handed_++ % slots_.size()];
    freed_.notify_one();
    finished_.wait(lock, [&] { return slot.done; });
    slot.done = false;
    if (slot.fault) std::rethrow_exception(std::exchange(slot.fault, nullptr));
    return slot.exists ? &slot.job : nullptr;
  }

 private:
  /// More would only compete for memory bandwidth.
  static constexpr unsigned kMostThreads = 16;

  struct Slot {
    Job job;
    std::exception_ptr fault;
    bool exists = false;
    bool done = false;
  };

  void serve() {
    for (;;) {
      std::unique_lock turn(claim_mutex_);
      Slot* slot = exhausted_ ? nullptr : wait_for_slot();
      if (slot == nullptr) return;
      try {
        exhausted_ = true;  // and stays so if the claim throws
        slot->exists = steps_.claim(slot->job);
        exhausted_ = !slot->exists;
        turn.unlock();
        if (slot->exists) steps_.work(slot->job);
      } catch (...) {
        slot->fault = std::current_exception();
      }
      {
        const std::lock_guard lock(mutex_);
        slot->done = true;
      }
      finished_.notify_one();
    }
  }

  Slot* wait_for_slot() {
    std::unique_lock lock(mutex_);
    // The caller of next() holds one slot: at first the last one, in which it did its own jobs.
    freed_.wait(lock, [&] { return stopping_ || claimed_ + 1 < handed_ + slots_.size(); });
    return stopping_ ? nullptr : &slots_[claimed_++ % slots_.size()];
  }

  Steps steps_;
  unsigned threads_;
  std::vector<Slot> slots_;
  std::vector<std::thread> workers_;

  std::mutex claim_mutex_;
  bool exhausted_ = false;

  std::mutex mutex_;
  std::condition_variable freed_;
  std::condition_variable finished_;
  std::size_t claimed_ = 0;
  std::size_t handed_ = 0;
  bool stopping_ = false;
};

}  // namespace dnaperiod
