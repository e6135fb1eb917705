#include "pipeline/ordered_pool.hpp"

#include <chrono>
#include <cstdint>
#include <system_error>
#include <utility>

namespace dnaperiod {

OrderedPool::~OrderedPool() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void OrderedPool::add_worker() {
  try {
    if (workers_.size() < max_workers_) workers_.emplace_back(&OrderedPool::work, this);
  } catch (const std::system_error&) {
    max_workers_ = static_cast<unsigned>(workers_.size());  // the system allows no more
  }
}

void OrderedPool::let_help(unsigned workers, std::function<bool()> help) {
  const std::scoped_lock lock(mutex_);
  if (help_) return;
  help_ = std::move(help);
  free_helpers_ = workers;
  for (unsigned i = 0; i < workers; ++i) add_worker();
}

void OrderedPool::submit_aside(std::function<Delivery()> task, std::size_t bytes, std::size_t max_bytes) {
  submit(aside_, std::move(task), bytes);
  aside_.deliver(SIZE_MAX, max_bytes);
}

void OrderedPool::deliver_all() {
  main_.deliver(0, 0);
  aside_.deliver(0, 0);
}

void OrderedPool::submit(Queue& queue, std::function<Delivery()> task, std::size_t bytes) {
  // The future keeps its task alive, so the task lets go of its input by itself, on the worker.
  std::packaged_task<Delivery()> packaged(
      [run = std::move(task)]() mutable { return std::exchange(run, {})(); });
  queue.tasks.push_back({packaged.get_future(), bytes});
  queue.bytes += bytes;

  std::unique_lock lock(mutex_);
  if (waiting_.size() >= idle_workers_) add_worker();
  if (workers_.empty()) {
    lock.unlock();
    packaged();
    return;
  }
  waiting_.push_back(std::move(packaged));
  lock.unlock();
  wake_.notify_one();
}

void OrderedPool::Queue::deliver(std::size_t max_tasks, std::size_t max_bytes) {
  while (!tasks.empty()) {
    const bool must_wait = holds_more(max_tasks, max_bytes);
    if (!must_wait && tasks.front().delivery.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      return;
    }
    deliver_next();
  }
}

void OrderedPool::Queue::deliver_next() {
  Outstanding next = std::move(tasks.front());
  tasks.pop_front();
  bytes -= next.bytes;
  next.delivery.get()();
}

void OrderedPool::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    ++idle_workers_;
    wake_.wait(lock, [this] { return stopping_ || !waiting_.empty() || (may_help_ && free_helpers_ > 0); });
    --idle_workers_;
    if (stopping_) return;
    if (waiting_.empty()) {
      help(lock);
    } else {
      run_task(lock);
    }
  }
}

void OrderedPool::run_task(std::unique_lock<std::mutex>& lock) {
  auto task = std::move(waiting_.front());
  waiting_.pop_front();
  lock.unlock();
  std::exchange(task, {})();
  lock.lock();
  ++tasks_done_;
  if (help_ && !std::exchange(may_help_, true)) wake_.notify_all();
}

void OrderedPool::help(std::unique_lock<std::mutex>& lock) {
  --free_helpers_;
  const std::size_t known = tasks_done_;
  lock.unlock();
  const bool has_helped = help_();
  lock.lock();
  ++free_helpers_;
  if (!has_helped && tasks_done_ == known) may_help_ = false;
  // An idle worker takes this one's place, if it now has a task.
  if (may_help_ && !waiting_.empty()) wake_.notify_one();
}

void run_in_order(unsigned threads, const std::function<void(const Submit&)>& make_tasks) {
  constexpr std::size_t kTasksPerThread = 8;  // enough that one slow task stalls nobody
  OrderedPool pool(threads == 1 ? 0 : threads);
  make_tasks([&](std::function<Delivery()> task) {
    pool.submit(std::move(task), 0);
    pool.deliver(kTasksPerThread * threads, 0);
  });
  pool.deliver_all();
}

}  // namespace dnaperiod
