#include "pipeline/gpu_policy.hpp"

#include <gtest/gtest.h>

#include <future>
#include <string>
#include <vector>

namespace dnaperiod {
namespace {

class Policy : public ::testing::Test {
 protected:
  GpuPolicy make(
      BackendChoice choice, std::function<cuda::Device()> start = [] { return cuda::Device{"G"}; }) {
    return {choice, 2, [this](const std::string& line) { warnings_.push_back(line); }, std::move(start)};
  }

  static char where(GpuPolicy& gpu, bool gpu_is_full = false) {
    const auto with_gpu = [gpu_is_full](const cuda::Device&) {
      if (gpu_is_full) throw cuda::Unavailable("full");
      return 'g';
    };
    return gpu.run(with_gpu, [] { return 'c'; });
  }

  static void forecast(GpuPolicy& gpu, const Seconds& whole_run) {
    gpu.forecast(whole_run, 1);
    gpu.await();
    gpu.warn_if_long(whole_run);
  }

  std::vector<std::string> warnings_;
};

TEST_F(Policy, AutoTakesTheGpuWhenThatPaysAndLeavesItWhenItIsFull) {
  GpuPolicy gpu = make(BackendChoice::kAuto);
  forecast(gpu, {0, 0.5, 0, 0});
  EXPECT_EQ(where(gpu), 'c');
  forecast(gpu, {0, 100, 1, 1});
  EXPECT_EQ(where(gpu), 'g');
  EXPECT_EQ(where(gpu, true), 'c');
  forecast(gpu, {0, 200, 2, 2});
  EXPECT_EQ(where(gpu), 'c');
  EXPECT_EQ(warnings_, std::vector<std::string>{"full; going on with the CPU"});
  EXPECT_TRUE(gpu.description().starts_with("cuda (G), then cpu"));
}

TEST_F(Policy, ADemandedGpuIsNeverLeft) {
  GpuPolicy gpu = make(BackendChoice::kCuda);
  EXPECT_THROW(where(gpu, true), cuda::Unavailable);
}

TEST_F(Policy, WithNoGpuItWarnsOnlyOfTheTimeAndOnlyOnce) {
  GpuPolicy gpu = make(BackendChoice::kAuto, []() -> cuda::Device { throw cuda::Absent("none"); });
  forecast(gpu, {0, 2 * 5 * 3600, 1, 1});
  forecast(gpu, {0, 2 * 6 * 3600, 1, 1});
  EXPECT_EQ(where(gpu), 'c');
  EXPECT_EQ(warnings_, std::vector<std::string>{"this will take roughly 5 hours on the CPU"});
}

TEST_F(Policy, WaitsForAStartOnlyIfMuchOfTheKernelsWorkIsLeft) {
  const auto waits = [this](const Seconds& whole_run, double share_left) {
    std::promise<void> may_start;
    GpuPolicy gpu = make(BackendChoice::kAuto, [&] {
      may_start.get_future().wait();
      return cuda::Device{"G"};
    });
    gpu.forecast(whole_run, share_left);
    const bool is_awaited = gpu.is_awaited();
    if (!is_awaited) {
      EXPECT_EQ(where(gpu), 'c');
    }
    may_start.set_value();
    gpu.await();
    EXPECT_EQ(where(gpu), 'g');
    return is_awaited;
  };
  EXPECT_TRUE(waits({.cpu = 100}, 0.9));
  EXPECT_FALSE(waits({.cpu = 100}, 0));
  EXPECT_FALSE(waits({.host = 1000, .cpu = 100}, 0.9));
}

}  // namespace
}  // namespace dnaperiod
