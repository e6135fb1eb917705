#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <functional>
#include <future>
#include <memory>
#include <utility>
#include <vector>

#include "pipeline/ordered_pool.hpp"

namespace dnaperiod {

/// Has the pool prepare a reader's next jobs. Each is claimed in its turn, then worked on beside the others.
/// A fixed ring of Job objects is used over and over, which bounds memory.
template <class Job>
class ReadAhead {
 public:
  struct Steps {
    std::function<bool(Job&)> claim;  ///< sets up the next job; false if there is none
    std::function<void(Job&)> work;
    std::function<void()> interrupt = [] {};  ///< wakes a claim that waits for input
  };

  ReadAhead(unsigned threads, Steps steps)
      : steps_(std::move(steps)),
        threads_(threads > 1 ? std::min(threads, kMostThreads) : 0),
        ring_(2 * threads_ + 1) {}

  ~ReadAhead() {
    ended_ = true;
    steps_.interrupt();
  }

  /// Until this is called, once, next() does each job itself.
  void start_threads() {
    pool_.allow_workers(threads_);
    for (Job& job : ring_) {
      if (&job != held_) submit(job);
    }
  }

  /// The next job, valid until the next call, or null after the last. Throws what a step threw for it.
  /// After null or an exception it must not be called again.
  Job* next() {
    submit(*held_);
    pool_.deliver_next();
    return held_;
  }

 private:
  /// More would only compete for memory bandwidth.
  static constexpr unsigned kMostThreads = 16;

  /// A task waits for the claim before its own, so that a claim wakes one thread. The pool starts tasks in
  /// order, so that claim is under way.
  void submit(Job& job) {
    const auto claimed = std::make_shared<std::promise<void>>();
    const std::shared_future<void> turn = std::exchange(last_claim_, claimed->get_future());
    pool_.submit([this, &job, turn, claimed] { return prepare(job, turn, *claimed); }, 0);
  }

  Delivery prepare(Job& job, const std::shared_future<void>& turn, std::promise<void>& claimed) {
    if (turn.valid()) turn.wait();
    bool exists = false;
    try {
      exists = !ended_ && steps_.claim(job);
      pass_turn(claimed, exists);
      if (exists) steps_.work(job);
    } catch (...) {
      if (!exists) pass_turn(claimed, false);
      return [fault = std::current_exception()] { std::rethrow_exception(fault); };
    }
    return [this, next = exists ? &job : nullptr] { held_ = next; };
  }

  void pass_turn(std::promise<void>& claimed, bool more) {
    if (!more) ended_ = true;
    claimed.set_value();
  }

  Steps steps_;
  unsigned threads_;
  std::vector<Job> ring_;
  Job* held_ = &ring_.front();  ///< the caller's, and so the one that the pool does not have
  std::shared_future<void> last_claim_;
  std::atomic<bool> ended_ = false;
  OrderedPool pool_{0};  ///< last, so that its threads end first
};

}  // namespace dnaperiod
