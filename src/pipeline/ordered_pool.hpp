#pragma once

#include <algorithm>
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
  void submit(std::function<Delivery()> task, std::size_t bytes) { submit(main_, std::move(task), bytes); }

  /// The same for a long task, which holds up only others of its kind. Those that are ready are delivered
  /// here, and so many as must be to keep under `max_bytes`.
  void submit_aside(std::function<Delivery()> task, std::size_t bytes, std::size_t max_bytes);

  /// Delivers what is ready, and waits until no more than this much is outstanding. A task's exception comes
  /// out here, in its turn.
  void deliver(std::size_t max_tasks, std::size_t max_bytes) { main_.deliver(max_tasks, max_bytes); }

  /// The same, but it leaves what it may, ready or not.
  void deliver_excess(std::size_t max_tasks, std::size_t max_bytes) {
    while (main_.holds_more(max_tasks, max_bytes)) main_.deliver_next();
  }

  void deliver_all();
  /// Waits for the oldest task, which must exist, and delivers it.
  void deliver_next() { main_.deliver_next(); }

 private:
  struct Outstanding {
    std::future<Delivery> delivery;
    std::size_t bytes;
  };

  struct Queue {
    std::deque<Outstanding> tasks;
    std::size_t bytes = 0;

    bool holds_more(std::size_t max_tasks, std::size_t max_bytes) const {
      return tasks.size() > max_tasks || bytes > max_bytes;
    }
    void deliver(std::size_t max_tasks, std::size_t max_bytes);
    void deliver_next();
  };

  void submit(Queue& queue, std::function<Delivery()> task, std::size_t bytes);
  void work();
  void add_worker();
  void run_task(std::unique_lock<std::mutex>& lock);
  void help(std::unique_lock<std::mutex>& lock);

  unsigned max_workers_;
  Queue main_;
  Queue aside_;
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

/// Computes `make(i)` for each i below `count`, so many in a task, and gives the results to `take` in order.
template <typename Make, typename Take>
void map_in_order(unsigned threads, std::size_t count, std::size_t in_task, const Make& make,
                  const Take& take) {
  const auto task = [&](std::size_t first) -> Delivery {
    std::vector<decltype(make(first))> results;
    for (std::size_t i = first; i < std::min(first + in_task, count); ++i) results.push_back(make(i));
    return [&take, results = std::move(results)]() mutable {
      for (auto& result : results) take(std::move(result));
    };
  };
  run_in_order(count > in_task ? threads : 1, [&](const Submit& submit) {
    for (std::size_t first = 0; first < count; first += in_task)
      submit([&task, first] { return task(first); });
  });
}

}  // namespace dnaperiod
