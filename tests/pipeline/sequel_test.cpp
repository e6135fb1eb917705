// Sequels are slow, so the end of a run must not wait for them before it has started all other work.
#include <gtest/gtest.h>

#include <chrono>
#include <future>
#include <memory>
#include <string>

#include "tests/support/records.hpp"

namespace dnaperiod::testing {
namespace {

/// Each record is a job. All but the first are handed off, and the sequels wait for the conclusion.
class SlowSequels final : public Feature {
 public:
  Needs needs() const override { return {.context = {}, .has_slow_kernels = true}; }
  std::uint64_t piece_length(std::string_view /*name*/, std::uint64_t /*length*/) const override {
    return 64;
  }
  Cost cost(const Piece& /*piece*/) const override { return {1, 0, {}}; }
  std::unique_ptr<Job> make_job(const PieceBatch& /*batch*/) override {
    return std::make_unique<SlowJob>(*this, jobs_++ > 0);
  }
  void conclude() override {
    delivered_by_then = delivered_;
    conclusion_.set_value();
  }

  int delivered_by_then = 0;
  int sequels_that_saw_it = 0;

 private:
  class SlowJob final : public Job {
   public:
    SlowJob(SlowSequels& owner, bool hands_off) : owner_(owner), hands_off_(hands_off) {}

    void compute(const PieceBatch& /*batch*/) override {}
    std::size_t join(const PieceBatch& /*batch*/) override { return 1; }
    bool hands_off() const override { return hands_off_; }
    void deliver(const PieceBatch& /*batch*/) override { ++owner_.delivered_; }
    Sequel sequel() override {
      return {[&owner = owner_, concluded = owner_.concluded_]() -> Delivery {
        const bool has_seen = concluded.wait_for(std::chrono::minutes(1)) == std::future_status::ready;
        return [&owner, has_seen] { owner.sequels_that_saw_it += has_seen ? 1 : 0; };
      }};
    }

   private:
    SlowSequels& owner_;
    bool hands_off_;
  };

  int jobs_ = 0;
  int delivered_ = 0;
  std::promise<void> conclusion_;
  std::shared_future<void> concluded_ = conclusion_.get_future();
};

TEST(Sequels, HoldUpNeitherHandedOffJobsNorTheConclusion) {
  GpuPolicy gpu(BackendChoice::kCuda, 4, {}, [] { return cuda::Device(); });
  SlowSequels feature;
  run_records({"ACGT", "ACGT", "ACGT"}, gpu, feature);
  EXPECT_EQ(feature.delivered_by_then, 3);
  EXPECT_EQ(feature.sequels_that_saw_it, 3);
}

}  // namespace
}  // namespace dnaperiod::testing
