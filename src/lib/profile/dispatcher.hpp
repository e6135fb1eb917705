// Where the matrix profiles run. It chooses and falls back as Backends does, for work that is no Batch.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <string>

#include "lib/backends.hpp"

namespace dnaperiod::profile {

/// How long some work should take.
struct Forecast {
  double core_seconds;  ///< on one core of this CPU
  double popc_seconds;  ///< on a large GPU
  double tensor_seconds;
};

/// forecast() is for one thread, and the rest for any.
class Dispatcher {
 public:
  /// Tests put a stand-in for the GPU in `start`.
  Dispatcher(BackendChoice choice, unsigned threads, WarningHandler warn,
             std::function<cuda::Device()> start = cuda::start);

  /// Takes the whole run's work, as far as it is known. Starts the GPU if that pays, and warns, once, of a
  /// run that will take very long.
  void forecast(const Forecast& whole_run);

  unsigned threads() const { return threads_; }
  bool on_gpu() const { return on_gpu_; }
  bool demands_gpu() const { return choice_ == BackendChoice::kCuda; }

  /// The result of with_gpu(device), or of with_cpu() if the GPU is not in use or turns out unable.
  template <typename WithGpu, typename WithCpu>
  auto run(const WithGpu& with_gpu, const WithCpu& with_cpu) {
    if (on_gpu_) {
      try {
        auto result = with_gpu(device_.get());
        gpu_used_ = true;
        return result;
      } catch (const cuda::Unavailable& reason) {
        if (choice_ == BackendChoice::kCuda) throw;
        if (on_gpu_.exchange(false)) warn_of(reason);
      }
    }
    return with_cpu();
  }

  /// Throws if CUDA was demanded and does not start, even though no work has needed it.
  void check_choice() const;

  /// What has done the work, such as "cpu (avx2)".
  std::string description() const;

 private:
  void warn_of(const cuda::Unavailable& reason) const;

  BackendChoice choice_;
  unsigned threads_;
  WarningHandler warn_;
  std::function<cuda::Device()> start_;
  bool warned_of_time_ = false;
  std::atomic<bool> on_gpu_ = false;
  std::atomic<bool> gpu_used_ = false;
  std::shared_future<cuda::Device> device_;
};

/// A back end that is made when a thread first needs it.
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

}  // namespace dnaperiod::profile
