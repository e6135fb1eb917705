// The GPU's engine must give the CPU's results: on a GPU, and compiled for the host.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <random>
#include <set>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

#include "arrays/seeds/seed_search.hpp"
#include "cuda/arrays/backends.hpp"
#include "cuda/arrays/packed_parts.hpp"
#include "tests/arrays/found_arrays.hpp"
#include "tests/arrays/gpu_on_host.hpp"
#include "tests/arrays/landscape.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/sequences.hpp"

namespace dnaperiod::testing {
namespace {

using arrays::Position;

constexpr ArraySettings kAll{.min_length = 24};

/// The parts that were offered to a GPU, and those that it described.
struct Tally {
  std::atomic<std::size_t> offered = 0;
  std::atomic<std::size_t> described = 0;
};

/// It leaves every third tile to the CPU.
class HostSeedSearch final : public arrays::GpuSeedSearch {
 public:
  std::vector<std::optional<std::vector<arrays::Chain>>> find(std::span<const arrays::Tile> tiles,
                                                              const Fill& fill) override {
    std::vector<std::optional<std::vector<arrays::Chain>>> found(tiles.size());
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      std::vector<Word> words(words_for(tiles[i].length));
      fill(i, words);
      if (i % 3 != 1) found[i] = search_.find(words, tiles[i]);
    }
    return found;
  }

 private:
  arrays::SeedSearch search_{kAll.max_period};
};

class HostDescriber final : public arrays::GpuDescriber {
 public:
  explicit HostDescriber(Tally& tally) : tally_(tally) {}

  void start(std::span<const arrays::Part> parts) override {
    packed_ = cuda::PackedParts(parts);
    results_.assign(parts.size(), {});
    repeats_.resize(packed_.repeat_bytes);
  }

  bool has_reached(std::size_t part) const override { return part < results_.size() / 2; }

  std::optional<arrays::Described> take(std::size_t part) override {
    std::vector<std::byte> workspace(cuda::Workspaces::kBytes, std::byte{cuda::kUnusedByte});
    describe_on_host({kAll,
                      {workspace.data(), nullptr, 1},
                      packed_.words.data(),
                      packed_.seeds.data(),
                      packed_.tasks.data(),
                      results_.data(),
                      repeats_.data()},
                     static_cast<std::uint32_t>(part));
    ++tally_.offered;
    if (results_[part].is_done == 0) return std::nullopt;
    ++tally_.described;
    return cuda::unpack(results_[part], &repeats_[packed_.tasks[part].room.first]);
  }

  bool is_busy() override { return false; }

 private:
  Tally& tally_;
  cuda::PackedParts packed_{{}};
  std::vector<cuda::PartResult> results_;
  std::vector<std::byte> repeats_;
};

/// The real one, which is given the time to end, so that the CPU has little left to do.
class PatientDescriber final : public arrays::GpuDescriber {
 public:
  PatientDescriber(std::unique_ptr<arrays::GpuDescriber> real, Tally& tally)
      : real_(std::move(real)), tally_(tally) {}

  void start(std::span<const arrays::Part> parts) override { real_->start(parts); }

  bool has_reached(std::size_t part) const override { return real_->has_reached(part); }

  std::optional<arrays::Described> take(std::size_t part) override {
    while (real_->is_busy()) std::this_thread::yield();
    std::optional<arrays::Described> described = real_->take(part);
    ++tally_.offered;
    tally_.described += described ? 1 : 0;
    return described;
  }

  bool is_busy() override { return real_->is_busy(); }

 private:
  std::unique_ptr<arrays::GpuDescriber> real_;
  Tally& tally_;
};

Records mixed_records(std::size_t length) {
  std::mt19937_64 random(4);
  Records records{landscape(length), "", "ACGT"};
  for (std::size_t i = 0; i < length / 10'000; ++i) records.push_back(patchwork(random, 1 + random() % 5000));
  return records;
}

/// The rows, and how many were too short.
auto found_with(const Records& records, GpuPolicy& gpu, const GpuMakers& makers) {
  Collector collector(gpu, kAll, makers);
  run_records(records, gpu, collector);
  return std::pair(collector.arrays, collector.too_short());
}

auto found_on_cpu(const Records& records) {
  GpuPolicy cpu(BackendChoice::kCpu, 2);
  return found_with(records, cpu, {});
}

GpuPolicy stand_in(BackendChoice choice) {
  return {choice, 2, {}, [] { return cuda::Device(); }};
}

GpuMakers host_makers(Tally& tally) {
  return {std::make_unique<HostSeedSearch>, [&tally] { return std::make_unique<HostDescriber>(tally); }};
}

TEST(GpuEngine, GivesTheRowsOfTheCpuWhenCompiledForTheHost) {
  const Records records = mixed_records(600'000);
  Tally tally;
  GpuPolicy gpu = stand_in(BackendChoice::kCuda);
  EXPECT_EQ(found_with(records, gpu, host_makers(tally)), found_on_cpu(records));
  EXPECT_GT(tally.described, 200);
  EXPECT_GT(tally.described, tally.offered * 9 / 10);
}

TEST(GpuEngine, AutoGoesOnWithTheCpuIfMemoryIsRefused) {
  const Records records = mixed_records(50'000);
  Tally tally;
  std::array makers{host_makers(tally), host_makers(tally)};
  makers[0].seed_search = []() -> std::unique_ptr<arrays::GpuSeedSearch> {
    throw cuda::Unavailable("no pin");
  };
  makers[1].describer = []() -> std::unique_ptr<arrays::GpuDescriber> { throw cuda::Unavailable("no pin"); };
  for (const GpuMakers& failing : makers) {
    GpuPolicy chosen = stand_in(BackendChoice::kAuto);
    chosen.start(true);
    EXPECT_EQ(found_with(records, chosen, failing), found_on_cpu(records));
    EXPECT_EQ(chosen.device(), nullptr);
    GpuPolicy demanded = stand_in(BackendChoice::kCuda);
    EXPECT_THROW(found_with(records, demanded, failing), cuda::Unavailable);
  }
}

/// It never gets to a part, and counts those that nobody has taken from it.
class StuckDescriber final : public arrays::GpuDescriber {
 public:
  explicit StuckDescriber(std::atomic<int>& waiting) : waiting_(waiting) {}

  void start(std::span<const arrays::Part> parts) override { waiting_ += static_cast<int>(parts.size()); }
  bool has_reached(std::size_t /*part*/) const override { return false; }
  std::optional<arrays::Described> take(std::size_t /*part*/) override {
    --waiting_;
    return std::nullopt;
  }
  bool is_busy() override { return true; }

 private:
  std::atomic<int>& waiting_;
};

TEST(GpuEngine, CatchingUpNeedsNeitherTheGpuNorAnotherThread) {
  constexpr int kLists = 30;
  const std::string letters(200, 'A');
  arrays::Chunk chunk{PackedSequence(letters), 0, {{{0, 200}, 1, 1, 199, 300 * arrays::kBit}}};
  std::atomic<int> waiting = 0;
  StuckDescriber gpu(waiting);
  arrays::SharedParts shared;
  std::deque<arrays::PartList> lists;
  for (int i = 0; i < kLists; ++i) {
    lists.emplace_back(kAll, shared).add(chunk);
    lists.back().start(gpu);
  }
  EXPECT_EQ(waiting, kLists);
  shared.catch_up();
  EXPECT_GT(waiting, 0);
  EXPECT_LT(waiting, kLists / 2);
  for (arrays::PartList& list : lists)
    EXPECT_EQ(list.finish().at(0).described.repeats.at(0).place, (arrays::Range{0, 200}));
  EXPECT_EQ(waiting, 0);
}

TEST(GpuEngine, CudaGivesTheRowsOfTheCpu) {
  if (!find_gpu()) GTEST_SKIP() << "no GPU";
  const Records records = mixed_records(600'000);
  Tally tally;
  GpuPolicy gpu(BackendChoice::kCuda, 2);
  const GpuMakers makers{[] { return cuda::make_seed_search(kAll.max_period); },
                         [&tally, make = cuda::describer_maker(kAll)] {
                           return std::make_unique<PatientDescriber>(make(), tally);
                         }};
  EXPECT_EQ(found_with(records, gpu, makers), found_on_cpu(records));
  EXPECT_GT(tally.described, 200);
  EXPECT_GT(tally.described, tally.offered * 9 / 10);
}

/// The order of the chains does not matter, nor whether a seed that can no longer grow has its twin.
auto fields(const std::vector<arrays::Chain>& chains, const arrays::Tile& tile) {
  std::set<std::tuple<Position, Position, int, int, int, arrays::Bits>> all;
  for (const arrays::Chain& one : chains) {
    all.emplace(one.range.start, one.range.end, one.lag, one.may_grow_outside(tile.safe()) ? one.bin : 0,
                one.longest, one.evidence);
  }
  return all;
}

TEST(GpuEngine, CudaGivesTheChainsOfTheCpu) {
  if (!find_gpu()) GTEST_SKIP() << "no GPU";
  std::mt19937_64 random(2);
  // There are more tiles than warps.
  std::vector<PackedSequence> texts;
  std::vector<arrays::Tile> tiles;
  for (int i = 0; i < 100; ++i) {
    const auto length =
        static_cast<Position>(i < 20 ? random() % 200 : 3000 + random() % (i < 90 ? 5000 : 60'000));
    texts.emplace_back(patchwork(random, length));
    tiles.push_back(
        {length, i % 2 == 0 ? arrays::Range{0, length} : arrays::Range{length / 3, length - length / 4}});
  }
  for (const Position max_lag : {300, 50'000}) {
    arrays::SeedSearch search(max_lag);
    const auto found = cuda::make_seed_search(max_lag)->find(
        tiles,
        [&](std::size_t i, std::span<Word> words) { std::ranges::copy(texts[i].words(), words.begin()); });
    std::size_t chains = 0;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      ASSERT_TRUE(found[i]) << i;
      ASSERT_EQ(fields(*found[i], tiles[i]), fields(search.find(texts[i].words(), tiles[i]), tiles[i])) << i;
      chains += found[i]->size();
    }
    EXPECT_GT(chains, 500);
  }
}

}  // namespace
}  // namespace dnaperiod::testing
