// Whether work goes to the GPU: when it is started, whether it is waited for, and the fall back to the CPU.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <string>

#include "cuda/device.hpp"
#include "sequence/error.hpp"

namespace dnaperiod {

enum class BackendChoice { kAuto, kCpu, kCuda };

/// How long some work should take.
struct Seconds {
  double host = 0;    ///< what one core does on either back end
  double cpu = 0;     ///< the kernels on one core
  double popc = 0;    ///< the kernels on a large GPU
  double tensor = 0;  ///< and with its tensor cores

  Seconds operator+(const Seconds& b) const {
    return {host + b.host, cpu + b.cpu, popc + b.popc, tensor + b.tensor};
  }
  Seconds operator*(double factor) const {
    return {host * factor, cpu * factor, popc * factor, tensor * factor};
  }
};

/// The GPU is off until it is started, and off for good once `auto` has given it up. The methods that start
/// it or warn are for one thread, and the rest for any.
class GpuPolicy {
 public:
  /// A demanded GPU is started at once. `warn` may be empty. Tests put a stand-in in `start_device`.
  GpuPolicy(BackendChoice choice, unsigned threads, WarningHandler warn = {},
            std::function<cuda::Device()> start_device = cuda::start);

  unsigned threads() const { return threads_; }
  bool is_demanded() const { return choice_ == BackendChoice::kCuda; }

  /// Takes the whole run's work, as far as it is known, and the share of it that is still to do. If the GPU
  /// should end it sooner, it is started in the background.
  void forecast(const Seconds& whole_run, double share_left);
  /// Warns, once, of a run that will take very long. It says nothing while the GPU starts.
  void warn_if_long(const Seconds& whole_run);
  /// Starts the GPU in the background, if that is allowed and has not been done.
  void start(bool is_worth_waiting);

  /// Whether it is starting, and work had better wait for it than go to the CPU.
  bool is_awaited() const { return is_worth_waiting_ && state_ == State::kStarting; }
  /// Waits until a start has ended, well or not, which also ends its thread.
  void await() const;
  /// The GPU, if it is ready for work; otherwise null. Throws if it was demanded and did not start.
  const cuda::Device* device() const;

  /// The result of with_gpu(device), or of with_cpu() if the GPU is off or turns out unable.
  template <typename WithGpu, typename WithCpu>
  auto run(const WithGpu& with_gpu, const WithCpu& with_cpu) {
    if (is_awaited()) await();
    if (const cuda::Device* ready = device()) {
      try {
        auto result = with_gpu(*ready);
        used_ = true;
        return result;
      } catch (const cuda::Unavailable& reason) {
        if (is_demanded()) throw;
        give_up(reason);
      }
    }
    return with_cpu();
  }

  /// What has done the work, such as "cpu (avx2)".
  std::string description() const;

 private:
  enum class State { kOff, kStarting, kReady, kGivenUp };

  void give_up(const cuda::Unavailable& reason);

  BackendChoice choice_;
  unsigned threads_;
  WarningHandler warn_;
  std::function<cuda::Device()> start_device_;
  bool warned_of_time_ = false;
  std::atomic<State> state_ = State::kOff;
  std::atomic<bool> is_worth_waiting_ = false;
  std::atomic<bool> used_ = false;
  cuda::Device device_;
  mutable std::mutex mutex_;          ///< held while `started_` is set
  std::shared_future<void> started_;  ///< last, so that its thread ends before what it uses
};

/// A feature's GPU kernels, which are made when a thread first needs them.
template <typename T>
class OnDemand {
 public:
  template <typename Make>
  T& get(const Make& make) {
    const std::scoped_lock lock(mutex_);
    if (!made_) made_ = make();
    return *made_;
  }

 private:
  std::mutex mutex_;
  std::unique_ptr<T> made_;
};

}  // namespace dnaperiod
