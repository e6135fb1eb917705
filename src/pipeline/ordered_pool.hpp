#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace dnaperiod {

/// What is left to do, in input order, with a result that was made out of order.
using Delivery = std::function<void()>;

/// Runs tasks on worker threads, and their deliveries in order on the one thread that owns it.
/// Destroying it drops the tasks that have not started.
class OrderedPool {
 public:
  /// Threads are started as work calls for them. With none, submit() runs the task itself.
  explicit OrderedPool(unsigned workers) : max_workers_(workers) {}
  ~OrderedPool();
  OrderedPool(const OrderedPool&) = delete;
  OrderedPool& operator=(const OrderedPool&) = delete;

  void allow_workers(unsigned workers) { max_workers_ = std::max(max_workers_, workers); }

  /// Up to so many workers that have no task call `help`, until it returns false. It must not throw, and only
  /// a task can give it more to do.
  void let_help(unsigned workers, std::function<bool()> help);

  /// `bytes` is the memory that the task holds until it is delivered.
  void submit(std::function<Delivery()> task, std::size_t bytes);

  /// Delivers what is ready, and waits until no more than this much is outstanding. A task's exception comes
  /// out here, in its turn.
  void deliver(std::size_t max_tasks, std::size_t max_bytes);

  void deliver_all() { deliver(0, 0); }
  /// Waits for the oldest task, which must exist, and delivers it.
  void deliver_next();

 private:
  struct Outstanding {
    std::future<Delivery> delivery;
    std::size_t bytes;
  };

  void work();
  void add_worker();
  void run_task(std::unique_lock<std::mutex>& lock);
  void help(std::unique_lock<std::mutex>& lock);

  unsigned max_workers_;
  std::deque<Outstanding> outstanding_;
  std::size_t outstanding_bytes_ = 0;
  std::vector<std::thread> workers_;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::packaged_task<Delivery()>> waiting_;
  std::size_t idle_workers_ = 0;
  std::function<bool()> help_;
  unsigned free_helpers_ = 0;
  bool may_help_ = false;
  std::size_t tasks_done_ = 0;
  bool stopping_ = false;
};

/// Hands a task to the pool.
using Submit = std::function<void(std::function<Delivery()>)>;

/// For work that is not cut from a stream of records: runs the tasks that `make_tasks` submits on that many
/// threads, and their deliveries in order on this one.
void run_in_order(unsigned threads, const std::function<void(const Submit&)>& make_tasks);

}  // namespace dnaperiod
