#include "lib/profile/dispatcher.hpp"

#include <cmath>
#include <utility>

#include "cpu/instruction_sets.hpp"

namespace dnaperiod::profile {
namespace {

constexpr double kMinute = 60;
constexpr double kHour = 60 * kMinute;
constexpr double kDay = 24 * kHour;

/// A forecast can be low by a factor of a few, so this is where one starts to mean hours.
constexpr double kLongRun = 20 * kMinute;

std::string in_words(double seconds) {
  const auto in_units = [seconds](double unit) { return std::to_string(std::llround(seconds / unit)); };
  if (seconds < 2 * kHour) return in_units(kMinute) + " minutes";
  return seconds < 2 * kDay ? in_units(kHour) + " hours" : in_units(kDay) + " days";
}

}  // namespace

Dispatcher::Dispatcher(BackendChoice choice, unsigned threads, WarningHandler warn,
                       std::function<cuda::Device()> start)
    : choice_(choice), threads_(threads), warn_(std::move(warn)), start_(std::move(start)) {
  if (choice != BackendChoice::kCuda) return;
  device_ = std::async(std::launch::async, start_);
  on_gpu_ = true;
}

void Dispatcher::forecast(const Forecast& whole_run) {
  double seconds = whole_run.core_seconds / threads_;
  if (choice_ == BackendChoice::kAuto && !device_.valid() &&
      seconds > kGpuStartSeconds + whole_run.popc_seconds) {
    // The size of all tasks to come depends on the outcome, so there is nothing to do meanwhile.
    device_ = std::async(std::launch::deferred, start_);
    try {
      device_.get();
      on_gpu_ = true;
    } catch (const cuda::Unavailable& reason) {
      warn_of(reason);
    }
  }
  if (warned_of_time_ || !warn_) return;
  if (on_gpu_) {
    if (whole_run.popc_seconds < kLongRun) return;
    const bool has_tensor_cores = device_.get().fastest == cuda::Kernels::kTensor;
    seconds = has_tensor_cores ? whole_run.tensor_seconds : whole_run.popc_seconds;
  }
  if (seconds < kLongRun) return;
  warned_of_time_ = true;
  warn_("this will take roughly " + in_words(seconds) +
        (on_gpu_ ? " on a large GPU, and longer on a small one" : " on the CPU"));
}

void Dispatcher::warn_of(const cuda::Unavailable& reason) const {
  if (warn_ && dynamic_cast<const cuda::Absent*>(&reason) == nullptr)
    warn_(std::string(reason.what()) + "; going on with the CPU");
}

void Dispatcher::check_choice() const {
  if (choice_ == BackendChoice::kCuda) device_.get();
}

std::string Dispatcher::description() const {
  std::string cpu = "cpu (" + cpu::instruction_set_in_use() + ")";
  if (!gpu_used_ && choice_ != BackendChoice::kCuda) return cpu;
  return "cuda (" + device_.get().name + ")" + (on_gpu_ ? "" : ", then " + cpu);
}

}  // namespace dnaperiod::profile
