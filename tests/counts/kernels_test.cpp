// Every kernel, on every instruction set and both CUDA paths, against the plain reference.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <random>
#include <string>
#include <vector>

#include "counts/cpu/cpu_backend.hpp"
#include "counts/cpu/pair_counter.hpp"
#include "cuda/counts/backend.hpp"
#include "simd/instruction_sets.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sequences.hpp"
#include "tests/support/simulate.hpp"

namespace dnaperiod {
namespace {

using testing::draw_letters;
using testing::patchwork;
using testing::tandem;

struct Result {
  LagCounts lags;
  std::vector<TileMatch> tiles;
  Summary summary{};
};

void add_to(std::vector<std::uint64_t>& totals, std::span<const std::uint32_t> counts) {
  totals.resize(std::max(totals.size(), counts.size() + 1));
  for (std::size_t i = 0; i < counts.size(); ++i) totals[i + 1] += counts[i];
}

/// Runs all sequences as one batch, each cut into pieces.
std::vector<Result> run(Backend& backend, const std::vector<std::string>& sequences,
                        const KernelSettings& settings, std::size_t piece) {
  Batch batch(settings);
  std::vector<std::pair<std::size_t, PackedSequence>> contexts;
  for (std::size_t i = 0; i < sequences.size(); ++i) {
    const std::string& letters = sequences[i];
    for (std::size_t start = 0; start == 0 || start < letters.size(); start += piece) {
      const std::size_t from = start - std::min(start, settings.context_before());
      const std::size_t length = std::min(piece, letters.size() - start);
      contexts.emplace_back(i, letters.substr(from, start - from + length + settings.context_after()));
      batch.add(contexts.back().second.size(), start - from, length);
    }
  }
  auto staged = backend.stage(batch).begin();
  for (const auto& context : contexts) staged = std::ranges::copy(context.second.words(), staged).out;
  const BatchCounts counts = backend.run(batch);

  std::vector<Result> results(sequences.size());
  cpu::PairCounter pair_counter;
  for (std::size_t i = 0; i < contexts.size(); ++i) {
    const Segment& segment = batch.segments()[i];
    Result& result = results[contexts[i].first];
    add_to(result.lags.matches, counts.matches_of(segment));
    add_to(result.lags.pairs, pair_counter.count(contexts[i].second.words(), segment));
    std::ranges::copy(counts.tiles_of(segment), std::back_inserter(result.tiles));
    if (segment.start == 0 && result.summary == Summary{}) {
      result.summary = counts.summaries[i];
    } else {
      result.summary.append(counts.summaries[i]);
    }
  }
  return results;
}

void expect_same(const Result& actual, const Result& expected) {
  EXPECT_TRUE(actual.lags.matches == expected.lags.matches);
  EXPECT_TRUE(actual.lags.pairs == expected.lags.pairs);
  EXPECT_TRUE(actual.tiles == expected.tiles);
  EXPECT_TRUE(actual.summary == expected.summary);
}

class Kernels : public ::testing::TestWithParam<std::string> {
 protected:
  static constexpr std::size_t kWhole = 1 << 29;

  void SetUp() override {
    if (!GetParam().starts_with("cuda")) {
      cpu::use_instruction_set(GetParam());
      ASSERT_EQ(cpu::instruction_set_in_use(), GetParam());
      backend = std::make_unique<cpu::CpuBackend>();
      return;
    }
    const auto gpu = testing::find_gpu();
    if (!gpu) GTEST_SKIP() << "no GPU";
    const bool tensor = GetParam() == "cuda_tensor";
    if (tensor && gpu->major < 8) GTEST_SKIP() << "no 1-bit tensor cores";
    backend = cuda::make_backend(tensor ? cuda::Kernels::kTensor : cuda::Kernels::kPopc);
  }

  void TearDown() override { cpu::use_instruction_set(cpu::instruction_sets().front()); }

  void expect_reference(const std::vector<std::string>& sequences, std::uint32_t reach,
                        std::initializer_list<std::size_t> pieces = {kWhole}, std::uint32_t min_equal = 48) {
    std::vector<Result> expected;
    for (const std::string& letters : sequences) {
      const auto tiles = reference::tile_profile(letters, reach);
      expected.push_back({reference::histogram(letters, reach), tiles,
                          reference::summary(letters, tiles, static_cast<int>(min_equal))});
    }
    for (const std::size_t piece : pieces) {
      const auto results = run(*backend, sequences, {reach, reach, min_equal}, piece);
      for (std::size_t i = 0; i < sequences.size(); ++i) {
        SCOPED_TRACE(::testing::Message()
                     << "length " << sequences[i].size() << ", reach " << reach << ", piece " << piece);
        expect_same(results[i], expected[i]);
      }
    }
  }

  std::unique_ptr<Backend> backend;
  std::mt19937_64 random{20261225};
};

TEST_P(Kernels, TakeAnEmptyBatchAndEmptySequences) {
  EXPECT_TRUE(run(*backend, {}, {}, kWhole).empty());
  expect_reference({"", "", "ACGT", ""}, 6000);
}

TEST_P(Kernels, CountEveryShortLength) {
  std::vector<std::string> sequences;
  for (std::size_t length = 0; length <= 260; ++length) {
    sequences.push_back(length % 2 == 0 ? draw_letters(random, length) : patchwork(random, length));
  }
  expect_reference(sequences, 6000);
}

TEST_P(Kernels, StopAtEveryKindOfReach) {
  for (const std::uint32_t reach :
       {1, 2, 31, 32, 33, 62, 63, 64, 65, 127, 128, 129, 255, 256, 511, 512, 513}) {
    expect_reference({patchwork(random, 1023), draw_letters(random, 1024), patchwork(random, 1089)}, reach,
                     {kWhole, 64, 320});
  }
}

TEST_P(Kernels, FindAMatchAtTheVeryEndOfTheReach) {
  for (const std::uint32_t reach : {100, 127, 128, 191, 700}) {
    for (const std::size_t period : {reach, reach + 1}) {
      expect_reference({tandem(draw_letters(random, period), 3 * period)}, reach, {kWhole, 128});
    }
  }
}

TEST_P(Kernels, CrossTheEdgesOfChunks) {
  for (const std::size_t length : {8127, 8128, 8191, 8192, 8193, 32703, 32704, 32705, 32769}) {
    expect_reference({patchwork(random, length)}, 70, {kWhole, 8192});
  }
}

TEST_P(Kernels, CrossTheEdgesOfLagBlocks) {
  expect_reference({patchwork(random, 6500)}, 6145, {kWhole, 2048});
}

TEST_P(Kernels, BreakTiesByNearnessThenSide) {
  std::string dimers;
  std::string long_units;
  const std::string unit = draw_letters(random, 96);
  for (int i = 0; i < 500; ++i) dimers += "AT";
  for (int i = 0; i < 12; ++i) long_units += unit;
  expect_reference(
      {std::string(1000, 'A'), dimers, long_units, draw_letters(random, 1500, "AAAAAAAAAAAAAAAC"),
       std::string(64, 'A') + std::string(200, 'N'), std::string(64, 'A') + std::string(200, 'C')},
      400, {kWhole, 192});
}

TEST_P(Kernels, MatchNothingWithNonBases) {
  expect_reference({std::string(700, 'N'), draw_letters(random, 900, "AN"),
                    draw_letters(random, 300) + std::string(9000, 'N') + draw_letters(random, 300)},
                   300, {kWhole, 1024});
}

TEST_P(Kernels, JoinRunsOfRepeatTilesAtAnyThreshold) {
  for (const std::uint32_t min_equal : {0, 24, 48, 64}) {
    expect_reference({patchwork(random, 140'000)}, 9, {kWhole, 6400}, min_equal);
  }
}

TEST_P(Kernels, CountPastSixteenBits) {
  constexpr std::size_t kLength = 1'100'000;
  const Result result =
      run(*backend, {std::string(kLength, 'T')}, {.max_lag = 40, .reach = 40}, kWhole).front();
  for (std::size_t lag = 1; lag <= 40; ++lag) EXPECT_EQ(result.lags.matches[lag], kLength - 1 - lag);
  EXPECT_EQ(result.lags.matches, result.lags.pairs);
  EXPECT_EQ(result.summary.runs.longest, kLength / 64);
  EXPECT_EQ(result.summary.valid_bases, kLength);
  EXPECT_EQ(result.summary.median, 64);
}

// The reference is too slow for these sizes, so the portable kernels, which it has checked, stand in.
TEST_P(Kernels, AgreeWithThePortableKernelsAtLongReach) {
  const bool gpu = GetParam().starts_with("cuda");
  const std::uint32_t reach = gpu ? 150'000 : 13'000;
  const std::vector<std::string> sequences = {patchwork(random, 2 * reach + 999),
                                              patchwork(random, reach / 2)};
  const auto results = run(*backend, sequences, {.max_lag = reach, .reach = reach}, 16'384);
  cpu::use_instruction_set("scalar");
  cpu::CpuBackend portable;
  const auto expected = run(portable, sequences, {.max_lag = reach, .reach = reach}, kWhole);
  for (std::size_t i = 0; i < sequences.size(); ++i) expect_same(results[i], expected[i]);
}

std::vector<std::string> back_ends() {
  std::vector<std::string> names = cpu::instruction_sets();
  names.insert(names.end(), {"cuda_popc", "cuda_tensor"});
  return names;
}

INSTANTIATE_TEST_SUITE_P(On, Kernels, ::testing::ValuesIn(back_ends()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace dnaperiod
