// Whether work goes to the GPU: its start, and the fall back to the CPU.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <string>

#include "cuda/device.hpp"
#include "sequence/error.hpp"

namespace dnaperiod {

enum class BackendChoice { kAuto, kCpu, kCuda };

/// What starting and leaving CUDA costs. A run that the CPU ends sooner stays there.
inline constexpr double kGpuStartSeconds = 0.6;

/// Off until start(), and off for good once `auto` has given the GPU up. start() is for one thread, and the
/// rest for any.
class GpuSwitch {
 public:
  /// A demanded GPU is started at once.
  GpuSwitch(BackendChoice choice, WarningHandler warn, std::function<cuda::Device()> start_device);

  /// Starts the GPU in the background, if that is allowed and has not been done.
  void start();

  /// Waits until a start has ended, well or not, which also ends its thread.
  void await() const;

  bool is_demanded() const { return choice_ == BackendChoice::kCuda; }
  bool was_started() const { return started_; }
  bool is_starting() const;
  bool is_on() const { return started_ && !given_up_; }

  /// Waits for a start that was made, and throws if it failed.
  const cuda::Device& device() const { return device_.get(); }

  /// The result of with_gpu(device), or of with_cpu() if the switch is off or the GPU turns out unable.
  template <typename WithGpu, typename WithCpu>
  auto run(const WithGpu& with_gpu, const WithCpu& with_cpu) {
    if (is_on()) {
      try {
        auto result = with_gpu(device());
        used_ = true;
        return result;
      } catch (const cuda::Unavailable& reason) {
        if (is_demanded()) throw;
        give_up(reason);
      }
    }
    return with_cpu();
  }

  /// Throws if CUDA was demanded and does not start, even though no work has needed it.
  void check_choice() const;

  /// What has done the work, such as "cpu (avx2)".
  std::string description() const;

 private:
  void give_up(const cuda::Unavailable& reason);

  BackendChoice choice_;
  WarningHandler warn_;
  std::function<cuda::Device()> start_device_;
  std::atomic<bool> started_ = false;
  std::atomic<bool> used_ = false;
  std::atomic<bool> given_up_ = false;
  std::shared_future<cuda::Device> device_;  ///< last, so that its thread ends before what it uses
};

}  // namespace dnaperiod
