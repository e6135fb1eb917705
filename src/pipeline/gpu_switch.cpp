#include "pipeline/gpu_switch.hpp"

#include <chrono>
#include <utility>

#include "simd/instruction_sets.hpp"

namespace dnaperiod {

GpuSwitch::GpuSwitch(BackendChoice choice, WarningHandler warn, std::function<cuda::Device()> start_device)
    : choice_(choice), warn_(std::move(warn)), start_device_(std::move(start_device)) {
  if (is_demanded()) start();
}

void GpuSwitch::start() {
  if (choice_ == BackendChoice::kCpu || started_) return;
  device_ = std::async(std::launch::async, [this] {
    try {
      return start_device_();
    } catch (const cuda::Unavailable& reason) {
      if (!is_demanded()) give_up(reason);
      throw;
    }
  });
  started_ = true;
}

void GpuSwitch::await() const {
  if (started_) device_.wait();
}

bool GpuSwitch::is_starting() const {
  return started_ && device_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

void GpuSwitch::give_up(const cuda::Unavailable& reason) {
  const bool is_news = !given_up_.exchange(true) && dynamic_cast<const cuda::Absent*>(&reason) == nullptr;
  if (is_news && warn_) warn_(std::string(reason.what()) + "; going on with the CPU");
}

void GpuSwitch::check_choice() const {
  if (is_demanded()) device_.get();
}

std::string GpuSwitch::description() const {
  std::string cpu = "cpu (" + cpu::instruction_set_in_use() + ")";
  if (!used_ && !is_demanded()) return cpu;
  return "cuda (" + device().name + ")" + (given_up_ ? ", then " + cpu : "");
}

}  // namespace dnaperiod
