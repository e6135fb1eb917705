// Jobs that hand work off to slow kernels, and the idle workers that help with it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <memory>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

#include "tests/support/records.hpp"

namespace dnaperiod {
namespace {

/// Each record is a job. Two in three hand off one piece of work, which only help() does.
class Handing final : public Feature {
 public:
  Handing(std::size_t job_bytes, bool waits_for_help)
      : job_bytes_(job_bytes), waits_for_help_(waits_for_help) {}

  Needs needs() const override { return {.context = {}, .has_slow_kernels = true}; }
  std::uint64_t piece_length(std::string_view /*name*/, std::uint64_t /*length*/) const override {
    return 64;
  }
  Cost cost(const Piece& /*piece*/) const override { return {1, 0, {}}; }
  std::unique_ptr<Job> make_job(const PieceBatch& /*batch*/) override {
    return std::make_unique<Steps>(*this, made_++);
  }

  bool help() override {
    for (int left = undone_; left > 0;) {
      if (undone_.compare_exchange_weak(left, left - 1)) return true;
    }
    return false;
  }

  std::vector<int> delivered;
  std::vector<std::string> steps;
  int most_held = 0;

 private:
  class Steps final : public Job {
   public:
    Steps(Handing& owner, int number) : owner_(owner), number_(number) {}

    void compute(const PieceBatch& /*batch*/) override { steps_ += "compute "; }
    std::size_t join(const PieceBatch& /*batch*/) override { return owner_.job_bytes_; }
    bool hands_off() const override { return number_ % 3 != 0; }
    void hand_off() override {
      steps_ += "hand_off ";
      ++owner_.undone_;
    }
    void complete(const PieceBatch& /*batch*/) override {
      while (owner_.waits_for_help_ && number_ == 1 && owner_.undone_ != 0) std::this_thread::yield();
      steps_ += "complete";
    }
    void deliver(const PieceBatch& /*batch*/) override {
      owner_.most_held = std::max(owner_.most_held, owner_.made_ - number_);
      owner_.delivered.push_back(number_);
      owner_.steps.push_back(steps_);
    }

   private:
    Handing& owner_;
    int number_;
    std::string steps_;
  };

  std::size_t job_bytes_;
  bool waits_for_help_;
  int made_ = 0;
  std::atomic<int> undone_ = 0;
};

void run(Handing& feature, std::size_t records, unsigned threads) {
  GpuPolicy gpu(BackendChoice::kCuda, threads, {}, [] { return cuda::Device(); });
  testing::run_records(testing::Records(records, "ACGT"), gpu, feature);
}

TEST(HandOff, JobsAreDeliveredInOrderAndHoldBoundedMemory) {
  constexpr std::size_t kRecords = 600;
  std::vector<int> in_order(kRecords);
  std::iota(in_order.begin(), in_order.end(), 0);
  for (const unsigned threads : {1, 3}) {
    Handing feature(std::size_t{10} << 20, false);
    run(feature, kRecords, threads);
    ASSERT_EQ(feature.delivered, in_order);
    for (std::size_t i = 0; i < kRecords; ++i)
      ASSERT_EQ(feature.steps[i], i % 3 != 0 ? "compute hand_off complete" : "compute complete");
    EXPECT_GT(feature.most_held, 10);
    EXPECT_LT(feature.most_held, 100);
  }
}

TEST(HandOff, AnIdleWorkerHelps) {
  Handing feature(1, true);
  run(feature, 3, 2);
  EXPECT_THAT(feature.delivered, ::testing::ElementsAre(0, 1, 2));
  EXPECT_FALSE(feature.help());
}

}  // namespace
}  // namespace dnaperiod
