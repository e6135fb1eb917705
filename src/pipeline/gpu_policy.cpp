#include "pipeline/gpu_policy.hpp"

#include <cmath>
#include <utility>

#include "simd/instruction_sets.hpp"

namespace dnaperiod {
namespace {

/// What starting and leaving CUDA costs. A run that the CPU ends sooner stays there.
constexpr double kGpuStartSeconds = 0.6;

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

GpuPolicy::GpuPolicy(BackendChoice choice, unsigned threads, WarningHandler warn,
                     std::function<cuda::Device()> start_device)
    : choice_(choice), threads_(threads), warn_(std::move(warn)), start_device_(std::move(start_device)) {
  if (is_demanded()) start(true);
}

void GpuPolicy::forecast(const Seconds& whole_run, double share_left) {
  const double on_cpu = whole_run.cpu / threads_;
  if (on_cpu <= kGpuStartSeconds + whole_run.popc) return;
  // The CPU goes on meanwhile if the input may end at any time, or if most of the work is the host's anyway.
  start(on_cpu * share_left > kGpuStartSeconds && whole_run.cpu > whole_run.host);
}

void GpuPolicy::warn_if_long(const Seconds& whole_run) {
  if (warned_of_time_ || !warn_ || state_ == State::kStarting) return;
  const cuda::Device* gpu = device();
  double seconds = whole_run.cpu / threads_;
  if (gpu != nullptr) seconds = gpu->fastest == cuda::Kernels::kTensor ? whole_run.tensor : whole_run.popc;
  if (seconds < kLongRun) return;
  warned_of_time_ = true;
  warn_("this will take roughly " + in_words(seconds) +
        (gpu != nullptr ? " on a large GPU, and longer on a small one" : " on the CPU"));
}

void GpuPolicy::start(bool is_worth_waiting) {
  if (choice_ == BackendChoice::kCpu || state_ != State::kOff) return;
  const std::scoped_lock lock(mutex_);
  is_worth_waiting_ = is_worth_waiting;
  state_ = State::kStarting;
  started_ = std::async(std::launch::async, [this] {
    try {
      device_ = start_device_();
      state_ = State::kReady;
    } catch (const cuda::Unavailable& reason) {
      give_up(reason);
      throw;
    } catch (...) {
      state_ = State::kGivenUp;
      throw;
    }
  });
}

void GpuPolicy::await() const {
  const std::scoped_lock lock(mutex_);
  if (started_.valid()) started_.wait();
}

const cuda::Device* GpuPolicy::device() const {
  if (state_ != State::kReady && is_demanded()) started_.get();
  return state_ == State::kReady ? &device_ : nullptr;
}

void GpuPolicy::give_up(const cuda::Unavailable& reason) {
  const bool is_first = state_.exchange(State::kGivenUp) != State::kGivenUp;
  const bool is_news = is_first && !is_demanded() && dynamic_cast<const cuda::Absent*>(&reason) == nullptr;
  if (is_news && warn_) warn_(std::string(reason.what()) + "; going on with the CPU");
}

std::string GpuPolicy::description() const {
  std::string cpu = "cpu (" + cpu::instruction_set_in_use() + ")";
  if (!used_ && !is_demanded()) return cpu;
  const bool was_left = device() == nullptr;
  return "cuda (" + device_.name + ")" + (was_left ? ", then " + cpu : "");
}

}  // namespace dnaperiod
