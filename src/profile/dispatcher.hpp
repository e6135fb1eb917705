// Decides where the matrix profiles run, and warns of a long run.
#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "pipeline/gpu_switch.hpp"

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
  GpuSwitch& gpu() { return gpu_; }

 private:
  unsigned threads_;
  WarningHandler warn_;
  bool warned_of_time_ = false;
  GpuSwitch gpu_;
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
