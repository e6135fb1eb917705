// The engine against the plain reference, however the input is cut, and under faults.
#include "pipeline/engine.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <random>
#include <string>
#include <tuple>
#include <vector>

#include "counts/cpu/cpu_backend.hpp"
#include "periods/period_caller.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sequences.hpp"

namespace dnaperiod {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Records = std::vector<std::string>;

/// Records named by their number, in blocks of a fixed size.
class Blocks final : public SequenceSource {
 public:
  Blocks(const Records& records, std::size_t block_length) : records_(records), block_length_(block_length) {}

  std::shared_ptr<const SequenceBlock> next() override {
    if (record_ == records_.size()) return nullptr;
    auto block = std::make_shared<SequenceBlock>();
    std::string letters;
    while (record_ < records_.size() && letters.size() < block_length_) {
      const std::string part = records_[record_].substr(position_, block_length_ - letters.size());
      // As with a real reader, a record that ends with its block is closed only by the next one.
      const bool closes = letters.size() + part.size() < block_length_;
      block->fragments.push_back(
          {letters.size(), part.size(), position_, position_ == 0, closes, std::to_string(record_)});
      letters += part;
      position_ = closes ? 0 : position_ + part.size();
      record_ += static_cast<std::size_t>(closes);
    }
    block->sequence = PackedSequence(letters);
    most_alive =
        std::max(most_alive, std::ranges::count_if(given_, [](const auto& held) { return !held.expired(); }));
    given_.push_back(block);
    return block;
  }

  std::uint64_t expected_positions() const override { return 0; }
  double progress() const override { return -1; }

  std::ptrdiff_t most_alive = 0;

 private:
  const Records& records_;
  std::size_t block_length_;
  std::size_t record_ = 0;
  std::size_t position_ = 0;
  std::vector<std::weak_ptr<const SequenceBlock>> given_;
};

struct Row {
  std::string name;
  Interval interval;
  std::vector<std::uint64_t> matches;
  std::vector<std::uint64_t> pairs;
  Summary summary;
  TopPeriods periods;

  friend bool operator==(const Row&, const Row&) = default;
};

class Collector final : public RegionHandler {
 public:
  explicit Collector(std::vector<Row>& all) : all_(all) {}

  void add(const Region& region, const RegionCounts& counts) override {
    rows_.push_back({std::string(region.name), region.interval, counts.lags.matches, counts.lags.pairs,
                     counts.summary,
                     PeriodCaller().call(counts.lags, counts.votes, region.length(), 1).top_periods});
  }

  Delivery finish() override {
    return [&all = all_, rows = rows_] { all.insert(all.end(), rows.begin(), rows.end()); };
  }

 private:
  std::vector<Row>& all_;
  std::vector<Row> rows_;
};

struct Outcome {
  std::vector<Row> rows;
  std::vector<std::string> warnings;
  std::string backend;
  std::ptrdiff_t blocks_held = 0;
};

Outcome run(const Records& records, EngineOptions options, std::size_t block_length = 1000) {
  Outcome outcome;
  options.warn = [&](const std::string& line) { outcome.warnings.push_back(line); };
  Engine engine(options, [&] { return std::make_unique<Collector>(outcome.rows); });
  Blocks source(records, block_length);
  engine.read(source);
  engine.finish();
  outcome.backend = engine.backend_description();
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

std::vector<Row> expected_rows(const Records& records, const EngineOptions& options) {
  std::vector<Row> rows;
  for (std::size_t i = 0; i < records.size(); ++i) {
    for (const Interval& region : regions_of(options.layout, std::to_string(i), records[i].size())) {
      const std::string letters = records[i].substr(region.start, region.end - region.start);
      const LagCounts lags = reference::histogram(letters, options.kernels.max_lag);
      const auto tiles = reference::tile_profile(letters, options.kernels.reach);
      TileVotes votes;
      votes.reset(options.kernels.reach);
      votes.add(tiles);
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
    EngineOptions options;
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

TEST(Engine, GivesEachRegionTheCountsOfItsOwnSequence) {
  expect_reference_on_random_layouts(BackendChoice::kCpu);
}

TEST(Engine, DoesSoOnCuda) {
  if (!testing::find_gpu()) GTEST_SKIP() << "no GPU";
  expect_reference_on_random_layouts(BackendChoice::kCuda);
}

TEST(Engine, HoldsFewBlocksOfALongRecord) {
  EngineOptions options;
  options.kernels = {.max_lag = 100, .reach = 100};
  options.piece_length = 1024;
  EXPECT_LE(run({std::string(500'000, 'A')}, options).blocks_held, 4);
  options.threads = 3;
  EXPECT_LE(run({std::string(500'000, 'A')}, options).blocks_held, 20);
}

TEST(Engine, RefusesARegionThatStartsPastItsRecord) {
  const auto run_interval = [](Interval interval) {
    EngineOptions options;
    options.layout.intervals = [=](const std::string&) { return std::vector{interval}; };
    return run({"ACGTACGT"}, options).rows.at(0).interval;
  };
  EXPECT_EQ(run_interval({7, 99}), (Interval{7, 8}));
  EXPECT_EQ(run_interval({8, 8}), (Interval{8, 8}));
  EXPECT_THROW(run_interval({8, 9}), RegionError);
  EXPECT_THROW(run_interval({9, 9}), RegionError);
}

TEST(Engine, PassesOnAWorkersException) {
  const Records records(5000, "ACGTACGT");
  for (const unsigned threads : {1, 4}) {
    EngineOptions options;
    options.threads = threads;
    std::atomic<int> made = 0;
    std::vector<Row> rows;
    Engine engine(options, [&] {
      if (++made == 7) throw std::bad_alloc();
      return std::make_unique<Collector>(rows);
    });
    Blocks source(records, 1000);
    EXPECT_THROW((engine.read(source), engine.finish()), std::bad_alloc);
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
    options.gpu.start = [] { return cuda::Device{.name = "stand-in", .free_bytes = std::size_t{1} << 34}; };
    options.gpu.make_backend = [this](cuda::Kernels) { return std::make_unique<Lane>(*this); };
  }

  std::mt19937_64 random{7};
  Records records{testing::patchwork(random, 9000), "ACGT"};
  EngineOptions options;
  std::atomic<int> batches = 0;
  std::function<void()> fault;
};

TEST_F(StandInGpu, IsChosenForALargeInput) {
  const Outcome outcome = run(records, options);
  EXPECT_EQ(outcome.backend, "cuda (stand-in)");
  EXPECT_TRUE(outcome.rows == expected_rows(records, options));
}

TEST_F(StandInGpu, IsNotStartedForASmallInput) {
  options.gpu.start = []() -> cuda::Device { throw cuda::Unavailable("it was started"); };
  options.expected_positions = 9004;
  EXPECT_THAT(run(records, options).warnings, ElementsAre());
}

TEST_F(StandInGpu, ThatIsAbsentIsPassedOverInSilenceUnlessItWasDemanded) {
  options.gpu.start = []() -> cuda::Device { throw cuda::Absent("no GPU"); };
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
    options.gpu.start = [=] { return cuda::Device{.name = "stand-in", .free_bytes = free_bytes}; };
    const Backends backends(BackendChoice::kCuda, 8, {}, options.gpu);
    backends.gpu().check_choice();
    return backends.plan({}).positions;
  };
  EXPECT_LT(planned_positions(std::size_t{20} << 20), planned_positions(std::size_t{20} << 30) / 2);
}

}  // namespace
}  // namespace dnaperiod
