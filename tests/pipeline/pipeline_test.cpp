// The pipeline against the plain reference, however the input is cut, and under faults.
#include "pipeline/pipeline.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <random>
#include <string>
#include <tuple>
#include <vector>

#include "counts/cpu/cpu_backend.hpp"
#include "periods/region_counter.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/records.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sequences.hpp"

namespace dnaperiod {
namespace {

using testing::Blocks;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::Records;
using ::testing::ThrowsMessage;

struct Row {
  std::string name;
  Interval interval;
  std::vector<std::uint64_t> matches;
  std::vector<std::uint64_t> pairs;
  Summary summary;
  TopPeriods periods;

  friend bool operator==(const Row&, const Row&) = default;
};

struct Options : PipelineOptions {
  KernelSettings kernels;
  BackendChoice backend = BackendChoice::kAuto;
  unsigned threads = 1;
  std::function<cuda::Device()> start_gpu = cuda::start;
  GpuBackends gpu_backends{};
  std::function<void()> on_region = [] {};
};

class Collector final : public RegionCounter {
 public:
  Collector(GpuPolicy& gpu, const Options& options)
      : RegionCounter(gpu, options.kernels, 0, options.gpu_backends), on_region_(options.on_region) {}

  std::unique_ptr<Job> make_job(const PieceBatch& batch) override {
    return std::make_unique<RowJob>(*this, batch);
  }

  std::vector<Row> rows;

 private:
  class RowJob final : public RegionJob {
   public:
    RowJob(Collector& owner, const PieceBatch& batch) : RegionJob(owner, batch), owner_(owner) {}

    void deliver(const PieceBatch& /*batch*/) override {
      owner_.rows.insert(owner_.rows.end(), rows_.begin(), rows_.end());
    }

   private:
    void take_region(const Piece& last, const RegionCounts& counts, PeriodCaller& caller) override {
      owner_.on_region_();
      rows_.push_back({std::string(last.name), last.region(), counts.lags.matches, counts.lags.pairs,
                       counts.summary,
                       caller.call(counts.lags, counts.tiles, last.region().length(), 1).top_periods});
    }

    Collector& owner_;
    std::vector<Row> rows_;
  };

  std::function<void()> on_region_;
};

struct Outcome {
  std::vector<Row> rows;
  std::vector<std::string> warnings;
  std::string backend;
  std::ptrdiff_t blocks_held = 0;
};

Outcome run(const Records& records, const Options& options, std::size_t block_length = 1000) {
  Outcome outcome;
  GpuPolicy gpu(
      options.backend, options.threads, [&](const std::string& line) { outcome.warnings.push_back(line); },
      options.start_gpu);
  Collector collector(gpu, options);
  Pipeline pipeline(options, gpu, collector);
  Blocks source(records, block_length);
  pipeline.read(source);
  pipeline.finish();
  gpu.await();
  outcome.rows = std::move(collector.rows);
  outcome.backend = gpu.description();
  outcome.blocks_held = source.most_alive;
  return outcome;
}

std::vector<Interval> regions_of(const RegionLayout& layout, const std::string& name, std::uint64_t length) {
  std::vector<Interval> regions;
  for (const Interval& interval : layout.intervals ? layout.intervals(name) : std::vector<Interval>(1)) {
    const std::uint64_t end = std::min(interval.end, length);
    for (std::uint64_t start = interval.start; start == interval.start || start < end; start += layout.step) {
      regions.push_back({start, layout.window == 0 ? end : std::min(end, start + layout.window)});
      if (regions.back().end == end) break;
    }
  }
  std::ranges::sort(regions, {}, [](const Interval& region) { return std::pair(region.start, region.end); });
  return regions;
}

std::vector<Row> expected_rows(const Records& records, const Options& options) {
  std::vector<Row> rows;
  for (std::size_t i = 0; i < records.size(); ++i) {
    for (const Interval& region : regions_of(options.layout, std::to_string(i), records[i].size())) {
      const std::string letters = records[i].substr(region.start, region.end - region.start);
      const LagCounts lags = reference::histogram(letters, options.kernels.max_lag);
      const auto tiles = reference::tile_profile(letters, options.kernels.reach);
      RepeatTiles votes;
      votes.add(0, tiles, PackedSequence(letters).words());
      rows.push_back({std::to_string(i), region, lags.matches, lags.pairs,
                      reference::summary(letters, tiles, 48),
                      PeriodCaller().call(lags, votes, letters.size(), 1).top_periods});
    }
  }
  return rows;
}

void expect_reference_on_random_layouts(BackendChoice backend) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    std::mt19937_64 random(seed);
    const auto below = [&](std::uint64_t limit) { return static_cast<std::uint32_t>(random() % limit); };
    Records records;
    IntervalsByName intervals;
    for (std::size_t i = 0, count = 1 + below(4); i < count; ++i) {
      const std::size_t length = below(3) == 0 ? 64 * below(4) : below(1500);
      records.push_back(testing::patchwork(random, length));
      for (std::size_t more = below(4); more > 0; --more) {
        const std::uint64_t start = length == 0 ? 0 : below(length);
        intervals[std::to_string(i)].push_back({start, below(5) == 0 ? kOpenEnd : start + below(900)});
      }
    }
    Options options;
    options.kernels = {.max_lag = 1 + below(200), .reach = 1 + below(200)};
    options.backend = backend;
    options.threads = 1 + below(4);
    options.piece_length = 64 * below(8);
    if (seed % 2 == 1) options.layout.intervals = [&](const std::string& name) { return intervals[name]; };
    if (seed % 4 >= 2) {
      options.layout.window = 1 + below(600);
      options.layout.step = below(2) == 0 ? options.layout.window + 9 : 40 + below(600);
    }
    ASSERT_TRUE(run(records, options, below(2) == 0 ? 64 : 1 + below(700)).rows ==
                expected_rows(records, options))
        << "seed " << seed;
  }
}

TEST(Pipeline, GivesEachRegionTheCountsOfItsOwnSequence) {
  expect_reference_on_random_layouts(BackendChoice::kCpu);
}

TEST(Pipeline, DoesSoOnCuda) {
  if (!testing::find_gpu()) GTEST_SKIP() << "no GPU";
  expect_reference_on_random_layouts(BackendChoice::kCuda);
}

TEST(Pipeline, HoldsFewBlocksOfALongRecord) {
  Options options;
  options.kernels = {.max_lag = 100, .reach = 100};
  options.piece_length = 1024;
  EXPECT_LE(run({std::string(500'000, 'A')}, options).blocks_held, 4);
  options.threads = 3;
  EXPECT_LE(run({std::string(500'000, 'A')}, options).blocks_held, 20);
}

TEST(Pipeline, RefusesARegionThatStartsPastItsRecord) {
  const auto run_interval = [](Interval interval) {
    Options options;
    options.layout.intervals = [=](const std::string&) { return std::vector{interval}; };
    return run({"ACGTACGT"}, options).rows.at(0).interval;
  };
  EXPECT_EQ(run_interval({7, 99}), (Interval{7, 8}));
  EXPECT_EQ(run_interval({8, 8}), (Interval{8, 8}));
  EXPECT_THROW(run_interval({8, 9}), RegionError);
  EXPECT_THROW(run_interval({9, 9}), RegionError);
}

TEST(Pipeline, PassesOnAWorkersException) {
  const Records records(5000, "ACGTACGT");
  for (const unsigned threads : {1, 4}) {
    Options options;
    options.threads = threads;
    std::atomic<int> regions = 0;
    options.on_region = [&regions] {
      if (++regions == 1700) throw std::bad_alloc();
    };
    EXPECT_THROW(run(records, options), std::bad_alloc);
  }
}

/// A GPU that computes on the CPU, and fails as it is told to.
class StandInGpu : public ::testing::Test {
 protected:
  class Lane final : public Backend {
   public:
    explicit Lane(StandInGpu& gpu) : gpu_(gpu) {}

    std::span<Word> stage(const Batch& batch) override {
      if (++gpu_.batches > 3 && gpu_.fault) gpu_.fault();
      return cpu_.stage(batch);
    }
    BatchCounts run(const Batch& batch) override { return cpu_.run(batch); }

   private:
    StandInGpu& gpu_;
    cpu::CpuBackend cpu_;
  };

  StandInGpu() {
    options.kernels = {.max_lag = 50, .reach = 50};
    options.threads = 3;
    options.piece_length = 256;
    options.expected_positions = std::uint64_t{1} << 50;
    options.start_gpu = [] { return cuda::Device{.name = "stand-in", .free_bytes = std::size_t{1} << 34}; };
    options.gpu_backends.make = [this](cuda::Kernels) { return std::make_unique<Lane>(*this); };
  }

  std::mt19937_64 random{7};
  Records records{testing::patchwork(random, 9000), "ACGT"};
  Options options;
  std::atomic<int> batches = 0;
  std::function<void()> fault;
};

TEST_F(StandInGpu, IsChosenForALargeInput) {
  const Outcome outcome = run(records, options);
  EXPECT_EQ(outcome.backend, "cuda (stand-in)");
  EXPECT_TRUE(outcome.rows == expected_rows(records, options));
}

TEST_F(StandInGpu, ThatIsSlowToStartGetsAllThatWasReadMeanwhile) {
  /// Says when it has ended.
  class Signalling final : public SequenceSource {
   public:
    explicit Signalling(const Records& all) : blocks_(all, 100) {}
    std::shared_ptr<const SequenceBlock> next() override {
      auto block = blocks_.next();
      if (!block) ended.set_value();
      return block;
    }
    std::uint64_t expected_positions() const override { return 0; }
    double progress() const override { return -1; }

    std::promise<void> ended;

   private:
    Blocks blocks_;
  } source(records);
  GpuPolicy gpu(BackendChoice::kAuto, 3, {}, [&] {
    source.ended.get_future().wait();
    return options.start_gpu();
  });
  Collector collector(gpu, options);
  Pipeline pipeline(options, gpu, collector);
  pipeline.read(source);
  pipeline.finish();
  EXPECT_EQ(batches, 37);
  EXPECT_TRUE(collector.rows == expected_rows(records, options));
}

TEST_F(StandInGpu, IsNotStartedForASmallInput) {
  options.start_gpu = []() -> cuda::Device { throw cuda::Unavailable("it was started"); };
  options.expected_positions = 9004;
  EXPECT_THAT(run(records, options).warnings, ElementsAre());
}

TEST_F(StandInGpu, ThatIsAbsentIsPassedOverInSilenceUnlessItWasDemanded) {
  options.start_gpu = []() -> cuda::Device { throw cuda::Absent("no GPU"); };
  const Outcome outcome = run(records, options);
  EXPECT_THAT(outcome.warnings, ElementsAre());
  EXPECT_TRUE(outcome.rows == expected_rows(records, options));
  options.backend = BackendChoice::kCuda;
  EXPECT_THROW(run(records, options), cuda::Absent);
  EXPECT_THROW(run({}, options), cuda::Absent);
}

TEST_F(StandInGpu, ThatRunsOutOfMemoryHandsOverToTheCpuUnlessItWasDemanded) {
  fault = [] { throw cuda::Unavailable("out of memory"); };
  const Outcome outcome = run(records, options);
  EXPECT_THAT(outcome.warnings, ElementsAre("out of memory; going on with the CPU"));
  EXPECT_TRUE(outcome.rows == expected_rows(records, options));
  options.backend = BackendChoice::kCuda;
  EXPECT_THROW(run(records, options), cuda::Unavailable);
}

TEST_F(StandInGpu, ThatFaultsEndsTheRun) {
  fault = [] { throw Error("illegal address"); };
  EXPECT_THAT([&] { run(records, options); }, ThrowsMessage<Error>(HasSubstr("illegal address")));
}

TEST_F(StandInGpu, GetsSmallerBatchesWhenItIsNearlyFull) {
  const auto planned_positions = [&](std::size_t free_bytes) {
    const cuda::Device device{.name = "stand-in", .free_bytes = free_bytes};
    GpuPolicy gpu(BackendChoice::kCpu, 8);
    return KernelRunner(gpu, {}).limits(&device).positions;
  };
  EXPECT_LT(planned_positions(std::size_t{20} << 20), planned_positions(std::size_t{20} << 30) / 2);
}

}  // namespace
}  // namespace dnaperiod
