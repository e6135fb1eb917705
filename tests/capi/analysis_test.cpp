// The dnaperiod_* functions. tests/capi/test_library.py compares their rows with the command's.
#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>
#include <future>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "dnaperiod.h"
#include "tests/support/gpu.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sequences.hpp"

namespace dnaperiod {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using Context = std::unique_ptr<dnaperiod_context, decltype(&dnaperiod_context_free)>;
using Results = std::unique_ptr<dnaperiod_results, decltype(&dnaperiod_results_free)>;

constexpr std::uint32_t kReach = 70;

dnaperiod_options defaults() {
  dnaperiod_options options;
  dnaperiod_options_init(&options, sizeof options);
  return options;
}

dnaperiod_options keeping_all(std::uint32_t backend, std::uint32_t threads) {
  dnaperiod_options options = defaults();
  options.backend = backend;
  options.threads = threads;
  options.max_period = kReach;
  options.keep = DNAPERIOD_KEEP_HISTOGRAM | DNAPERIOD_KEEP_TILES;
  return options;
}

Context make_context(const dnaperiod_options& options = defaults()) {
  Context context(dnaperiod_context_new(), dnaperiod_context_free);
  EXPECT_EQ(dnaperiod_set_options(context.get(), &options), DNAPERIOD_OK) << dnaperiod_message(context.get());
  return context;
}

Results analyse(const Context& context, const std::vector<std::string>& batch,
                dnaperiod_status expected = DNAPERIOD_OK) {
  std::vector<const char*> sequences;
  std::vector<std::size_t> lengths;
  for (const std::string& letters : batch) {
    sequences.push_back(letters.data());
    lengths.push_back(letters.size());
  }
  dnaperiod_results* results = nullptr;
  EXPECT_EQ(dnaperiod_analyse_batch(context.get(), sequences.data(), lengths.data(), batch.size(), &results),
            expected)
      << dnaperiod_message(context.get());
  return {results, dnaperiod_results_free};
}

std::string repeated(std::string_view unit, std::size_t copies) {
  std::string letters;
  while (copies-- > 0) letters += unit;
  return letters;
}

std::uint32_t period_of(const Context& context, const std::string& letters) {
  return dnaperiod_results_row(analyse(context, {letters}).get(), 0)->period;
}

void expect_reference_arrays(const dnaperiod_row& row, std::string_view sequence) {
  const std::string_view letters = sequence.substr(row.start, row.end - row.start);
  const LagCounts lags = reference::histogram(letters, kReach);
  EXPECT_TRUE(std::vector(row.matches, row.matches + row.max_lag + 1) == lags.matches);
  EXPECT_TRUE(std::vector(row.pairs, row.pairs + row.max_lag + 1) == lags.pairs);
  std::vector<TileMatch> tiles;
  for (std::size_t i = 0; i < row.tiles; ++i)
    tiles.push_back(make_tile_match(row.tile_offset[i], row.tile_equal[i]));
  EXPECT_TRUE(tiles == reference::tile_profile(letters, kReach));
}

/// The longest sequence crosses a block and several pieces.
void expect_reference_batch(const dnaperiod_options& options, std::size_t longest, const char* backend) {
  std::mt19937_64 random(longest);
  std::vector<std::string> batch;
  for (const std::size_t length : std::vector<std::size_t>{0, 2, 3, 63, 64, 1000, longest, 0, 129})
    batch.push_back(testing::patchwork(random, length));
  const Results results = analyse(make_context(options), batch);
  ASSERT_EQ(dnaperiod_results_count(results.get()), batch.size());
  EXPECT_THAT(dnaperiod_results_backend(results.get()), StartsWith(backend));
  for (std::size_t i = 0; i < batch.size(); ++i) {
    SCOPED_TRACE(i);
    const dnaperiod_row& row = *dnaperiod_results_row(results.get(), i);
    EXPECT_EQ(row.sequence, i);
    EXPECT_EQ(row.end, batch[i].size());
    expect_reference_arrays(row, batch[i]);
  }
}

TEST(Api, ArraysEqualTheReference) {
  expect_reference_batch(keeping_all(DNAPERIOD_BACKEND_AUTO, 0), 500, "cpu");
  expect_reference_batch(keeping_all(DNAPERIOD_BACKEND_CPU, 3), 540'001, "cpu");
}

TEST(Api, ArraysEqualTheReferenceOn_cuda) {
  if (!testing::find_gpu()) GTEST_SKIP() << "no GPU";
  expect_reference_batch(keeping_all(DNAPERIOD_BACKEND_CUDA, 1), 500, "cuda");
  expect_reference_batch(keeping_all(DNAPERIOD_BACKEND_CUDA, 3), 9'000'001, "cuda");
}

TEST(Api, EachWindowHasItsOwnArraysWithEitherMethod) {
  std::mt19937_64 random(2);
  const std::vector batch{testing::patchwork(random, 500), std::string(), testing::patchwork(random, 230)};
  for (const std::uint32_t method : {DNAPERIOD_METHOD_ROBUST, DNAPERIOD_METHOD_CLASSIC}) {
    dnaperiod_options options = keeping_all(DNAPERIOD_BACKEND_CPU, 1);
    options.method = method;
    options.window = 200;
    options.step = 150;
    const Results results = analyse(make_context(options), batch);
    std::vector<std::uint64_t> sequences;
    while (const dnaperiod_row* row = dnaperiod_results_row(results.get(), sequences.size())) {
      sequences.push_back(row->sequence);
      expect_reference_arrays(*row, batch.at(row->sequence));
    }
    EXPECT_THAT(sequences, ::testing::ElementsAre(0, 0, 0, 1, 2, 2));
  }
}

TEST(Api, ArraysAreNullUnlessAskedFor) {
  const Results results = analyse(make_context(), {repeated("TTAGGG", 50)});
  const dnaperiod_row& row = *dnaperiod_results_row(results.get(), 0);
  EXPECT_EQ(row.size, sizeof row);
  EXPECT_EQ(row.period, 6U);
  EXPECT_EQ(row.max_lag + row.tiles, 0U);
  EXPECT_TRUE(!row.matches && !row.pairs && !row.excess && !row.tile_equal && !row.tile_offset);
}

TEST(Api, ThreadsStartForLargeCallsOnlyAndOnlyOnce) {
  const auto threads = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  };
  std::async(std::launch::async, [] {}).get();  // a sanitizer starts its own thread with the first
  const Context context = make_context(keeping_all(DNAPERIOD_BACKEND_CPU, 2));
  const auto before = threads();
  for (int i = 0; i < 100; ++i) EXPECT_EQ(period_of(context, repeated("TTAGGG", 50)), 6U);
  EXPECT_LE(threads(), before);
  for (int i = 0; i < 5; ++i) EXPECT_EQ(period_of(context, repeated("CATTC", 120'000)), 5U);
  EXPECT_LE(threads(), before + 2);
}

TEST(Api, ContextsWorkSideBySide) {
  const auto work = [](const std::string& unit) {
    const Context context = make_context(keeping_all(DNAPERIOD_BACKEND_CPU, 2));
    for (const std::size_t copies : {40, 70'000, 50})
      EXPECT_EQ(period_of(context, repeated(unit, copies)), unit.size());
  };
  std::vector<std::future<void>> running;
  for (const char* unit : {"CAG", "CATTC", "TTAGGG", "TTTAGGG"})
    running.push_back(std::async(std::launch::async, work, unit));
  for (auto& one : running) one.get();
}

TEST(Api, ABadByteIsNamedAndTheContextGoesOn) {
  const Context context = make_context(keeping_all(DNAPERIOD_BACKEND_CPU, 2));
  EXPECT_EQ(analyse(context, {"ACGT", "ACGN\nACGT"}, DNAPERIOD_BAD_SEQUENCE), nullptr);
  EXPECT_STREQ(dnaperiod_message(context.get()),
               "sequence 1, position 4: byte 0x0a is not a nucleotide code");
  const std::string large = repeated("CATTC", 300'000);
  EXPECT_EQ(analyse(context, {"A", large + "E"}, DNAPERIOD_BAD_SEQUENCE), nullptr);
  EXPECT_THAT(dnaperiod_message(context.get()), HasSubstr("position 1500000"));
  EXPECT_EQ(dnaperiod_results_count(analyse(context, {large}).get()), 1U);
  EXPECT_STREQ(dnaperiod_message(context.get()), "");
}

TEST(Api, NullPointersAreRefusedOrHarmless) {
  const Context context = make_context();
  dnaperiod_results* results = nullptr;
  EXPECT_EQ(dnaperiod_analyse(nullptr, "A", 1, &results), DNAPERIOD_BAD_ARGUMENT);
  EXPECT_EQ(dnaperiod_analyse(context.get(), nullptr, 1, &results), DNAPERIOD_BAD_ARGUMENT);
  EXPECT_EQ(dnaperiod_analyse(context.get(), "A", 1, nullptr), DNAPERIOD_BAD_ARGUMENT);
  EXPECT_EQ(dnaperiod_analyse_batch(context.get(), nullptr, nullptr, 1, &results), DNAPERIOD_BAD_ARGUMENT);
  EXPECT_EQ(dnaperiod_set_options(context.get(), nullptr), DNAPERIOD_BAD_ARGUMENT);
  EXPECT_EQ(dnaperiod_results_count(nullptr), 0U);
  EXPECT_EQ(dnaperiod_results_row(nullptr, 0), nullptr);
  EXPECT_STREQ(dnaperiod_results_backend(nullptr), "");
  EXPECT_STREQ(dnaperiod_message(nullptr), "");
  EXPECT_STREQ(dnaperiod_status_text(-1), "unknown status");
  dnaperiod_options_init(nullptr, 0);
  dnaperiod_context_free(nullptr);

  EXPECT_EQ(dnaperiod_results_count(analyse(context, {}).get()), 0U);
  ASSERT_EQ(dnaperiod_analyse(context.get(), nullptr, 0, &results), DNAPERIOD_OK);
  EXPECT_TRUE(std::isnan(dnaperiod_results_row(results, 0)->gc));
  dnaperiod_results_free(results);
}

TEST(Api, ABadOptionIsNamedAndChangesNothing) {
  const Context context = make_context(keeping_all(DNAPERIOD_BACKEND_CPU, 1));
  const auto expect_refusal = [&]<typename T>(T dnaperiod_options::*field, std::type_identity_t<T> value,
                                              const char* word) {
    dnaperiod_options options = defaults();
    options.*field = value;
    EXPECT_EQ(dnaperiod_set_options(context.get(), &options), DNAPERIOD_BAD_ARGUMENT) << word;
    EXPECT_THAT(dnaperiod_message(context.get()), HasSubstr(word));
  };
  expect_refusal(&dnaperiod_options::size, 0, "size");
  expect_refusal(&dnaperiod_options::size, 0xdeadbeef, "size");
  expect_refusal(&dnaperiod_options::backend, 3, "backend");
  expect_refusal(&dnaperiod_options::threads, 4097, "threads");
  expect_refusal(&dnaperiod_options::method, 2, "method");
  expect_refusal(&dnaperiod_options::min_period, 0, "min_period");
  expect_refusal(&dnaperiod_options::min_period, 6001, "min_period");
  expect_refusal(&dnaperiod_options::max_period, 1'000'001, "max_period");
  expect_refusal(&dnaperiod_options::min_identity, 75, "min_identity");
  expect_refusal(&dnaperiod_options::min_identity, std::nan(""), "min_identity");
  expect_refusal(&dnaperiod_options::window, std::uint64_t{1} << 62, "window");
  expect_refusal(&dnaperiod_options::step, 10, "step");
  expect_refusal(&dnaperiod_options::keep, 4, "keep");
  EXPECT_EQ(dnaperiod_results_row(analyse(context, {repeated("AC", 99)}).get(), 0)->max_lag, kReach);
}

TEST(Api, OptionsOfALaterReleaseWorkUntilANewOneIsSet) {
  struct {
    dnaperiod_options known;
    std::uint64_t added;
  } later{{}, 7};
  dnaperiod_options_init(&later.known, sizeof later);
  const Context context = make_context();
  EXPECT_EQ(dnaperiod_set_options(context.get(), &later.known), DNAPERIOD_OK);
  later.added = 1;
  EXPECT_EQ(dnaperiod_set_options(context.get(), &later.known), DNAPERIOD_BAD_ARGUMENT);
  EXPECT_THAT(dnaperiod_message(context.get()), HasSubstr("later release"));
}

TEST(Api, DemandingAGpuThatIsNotThereFailsAtOnce) {
  if (has_actual_gpu() == 1) GTEST_SKIP() << "there is a GPU";
  const Context context = make_context();
  const dnaperiod_options options = keeping_all(DNAPERIOD_BACKEND_CUDA, 0);
  EXPECT_EQ(dnaperiod_set_options(context.get(), &options), DNAPERIOD_NO_GPU);
  EXPECT_THAT(dnaperiod_message(context.get()), HasSubstr("CUDA"));
}

}  // namespace
}  // namespace dnaperiod
