#include "profile/dispatcher.hpp"

#include <cmath>
#include <string>
#include <utility>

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
    : threads_(threads), warn_(std::move(warn)), gpu_(choice, warn_, std::move(start)) {}

void Dispatcher::forecast(const Forecast& whole_run) {
  double seconds = whole_run.core_seconds / threads_;
  if (!gpu_.was_started() && seconds > kGpuStartSeconds + whole_run.popc_seconds) {
    // The size of all tasks to come depends on the outcome, so there is nothing to do meanwhile.
    gpu_.start();
    gpu_.await();
  }
  if (warned_of_time_ || !warn_) return;
  const bool on_gpu = gpu_.is_on();
  if (on_gpu) {
    if (whole_run.popc_seconds < kLongRun) return;
    const bool has_tensor_cores = gpu_.device().fastest == cuda::Kernels::kTensor;
    seconds = has_tensor_cores ? whole_run.tensor_seconds : whole_run.popc_seconds;
  }
  if (seconds < kLongRun) return;
  warned_of_time_ = true;
  warn_("this will take roughly " + in_words(seconds) +
        (on_gpu ? " on a large GPU, and longer on a small one" : " on the CPU"));
}

}  // namespace dnaperiod::profile
