#include "pipeline/ordered_pool.hpp"

#include <chrono>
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

void OrderedPool::submit(std::function<Delivery()> task, std::size_t bytes) {
  // The future keeps its task alive, so the task lets go of its input by itself, on the worker.
  std::packaged_task<Delivery()> packaged(
      [run = std::move(task)]() mutable { return std::exchange(run, {})(); });
  outstanding_.push_back({packaged.get_future(), bytes});
  outstanding_bytes_ += bytes;

  std::unique_lock lock(mutex_);
  if (waiting_.size() >= idle_workers_ && workers_.size() < max_workers_) {
    try {
      workers_.emplace_back(&OrderedPool::work, this);
    } catch (const std::system_error&) {
      max_workers_ = static_cast<unsigned>(workers_.size());  // the system allows no more
    }
  }
  if (workers_.empty()) {
    lock.unlock();
    packaged();
    return;
  }
  waiting_.push_back(std::move(packaged));
  lock.unlock();
  wake_.notify_one();
}

void OrderedPool::deliver(std::size_t max_tasks, std::size_t max_bytes) {
  while (!outstanding_.empty()) {
    const bool must_wait = outstanding_.size() > max_tasks || outstanding_bytes_ > max_bytes;
    if (!must_wait &&
        outstanding_.front().delivery.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      return;
    }
    deliver_next();
  }
}

void OrderedPool::deliver_next() {
  Outstanding next = std::move(outstanding_.front());
  outstanding_.pop_front();
  outstanding_bytes_ -= next.bytes;
  next.delivery.get()();
}

void OrderedPool::work() {
  while (true) {
    std::unique_lock lock(mutex_);
    ++idle_workers_;
    wake_.wait(lock, [this] { return stopping_ || !waiting_.empty(); });
    --idle_workers_;
    if (stopping_) return;
    auto task = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    task();
  }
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
