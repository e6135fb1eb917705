// Faults, progress and fork() in the calls that give a table. test_tables.py compares their rows.
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <random>
#include <string>
#include <vector>

#include "dnaperiod_io.h"
#include "tests/support/sequences.hpp"

namespace dnaperiod {
namespace {

using ::testing::HasSubstr;

class Tables : public ::testing::Test {
 protected:
  void TearDown() override {
    dnaperiod_table_free(table);
    dnaperiod_input_free(input);
    dnaperiod_context_free(context);
  }

  void give(std::string text) {
    letters = std::move(text);
    const char* start = letters.data();
    const std::size_t length = letters.size();
    ASSERT_EQ(dnaperiod_input_from_memory(context, &start, &length, nullptr, 1, &input), DNAPERIOD_OK);
  }

  /// Enough for the threads to start.
  void give_much() {
    dnaperiod_options options;
    dnaperiod_options_init(&options, sizeof options);
    options.backend = DNAPERIOD_BACKEND_CPU;
    options.threads = 3;
    options.max_period = 20;
    ASSERT_EQ(dnaperiod_set_options(context, &options), DNAPERIOD_OK);
    std::mt19937_64 random(1);
    give(testing::draw_letters(random, 1'000'000));
  }

  dnaperiod_status analyse() {
    dnaperiod_results* results = nullptr;
    const dnaperiod_status status = dnaperiod_analyse(context, letters.data(), letters.size(), &results);
    dnaperiod_results_free(results);
    return status;
  }

  std::string letters;
  dnaperiod_context* context = dnaperiod_context_new();
  dnaperiod_input* input = nullptr;
  dnaperiod_table* table = nullptr;
};

TEST_F(Tables, ColumnsAreFoundByName) {
  give(std::string(200, 'A'));
  ASSERT_EQ(dnaperiod_arrays(context, input, nullptr, &table), DNAPERIOD_OK);
  EXPECT_EQ(dnaperiod_table_find(table, "end")->integers[0], 200);
  EXPECT_STREQ(dnaperiod_table_find(table, "name")->texts[0], "1");
  EXPECT_EQ(dnaperiod_table_find(table, "colour"), nullptr);
  EXPECT_EQ(dnaperiod_table_rows(nullptr), 0U);
}

TEST_F(Tables, FaultsAreStatuses) {
  EXPECT_EQ(dnaperiod_periods(context, nullptr, &table), DNAPERIOD_BAD_ARGUMENT);
  give("ACGE");
  EXPECT_EQ(dnaperiod_periods(context, input, nullptr), DNAPERIOD_BAD_ARGUMENT);
  EXPECT_EQ(dnaperiod_units(context, input, nullptr, &table), DNAPERIOD_BAD_SEQUENCE);
  EXPECT_EQ(dnaperiod_loci(context, input, nullptr, &table, nullptr), DNAPERIOD_BAD_ARGUMENT);
  dnaperiod_array_options options;
  dnaperiod_array_options_init(&options, sizeof options);
  options.max_period = 2'000'000;
  EXPECT_EQ(dnaperiod_arrays(context, input, &options, &table), DNAPERIOD_BAD_ARGUMENT);
  EXPECT_THAT(dnaperiod_message(context), HasSubstr("max_period"));
  EXPECT_EQ(table, nullptr);

  const char* path = "/no/such.fa";
  dnaperiod_input* files = nullptr;
  EXPECT_EQ(dnaperiod_input_from_files(context, &path, 1, nullptr, &files), DNAPERIOD_NO_FILE);
  EXPECT_EQ(errno, ENOENT);
}

TEST_F(Tables, OptionsOfALaterReleaseServeUnlessTheyAreSet) {
  give("ACGT");
  struct {
    dnaperiod_profile_options known;
    std::uint64_t later;
  } options{};
  dnaperiod_profile_options_init(&options.known, sizeof options);
  options.later = 1;
  EXPECT_EQ(dnaperiod_profile(context, input, &options.known, &table), DNAPERIOD_BAD_ARGUMENT);
  options.later = 0;
  EXPECT_EQ(dnaperiod_profile(context, input, &options.known, &table), DNAPERIOD_OK);
}

TEST_F(Tables, ProgressRisesAndCanCancel) {
  give_much();
  dnaperiod_set_progress(
      context, [](double /*share*/, void* /*data*/) { return 1; }, nullptr);
  EXPECT_EQ(dnaperiod_arrays(context, input, nullptr, &table), DNAPERIOD_CANCELLED);
  EXPECT_EQ(analyse(), DNAPERIOD_CANCELLED);

  std::vector<double> shares;
  const auto note = [](double share, void* data) {
    static_cast<std::vector<double>*>(data)->push_back(share);
    return 0;
  };
  dnaperiod_set_progress(context, note, &shares);
  EXPECT_EQ(dnaperiod_periods(context, input, &table), DNAPERIOD_OK);
  ASSERT_FALSE(shares.empty());
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_THAT(shares, ::testing::Each(::testing::AllOf(::testing::Ge(0), ::testing::Le(1))));
  EXPECT_EQ(analyse(), DNAPERIOD_OK);
}

TEST_F(Tables, AContextWorksAfterFork) {
#ifdef __SANITIZE_THREAD__
  GTEST_SKIP() << "ThreadSanitizer allows no thread in the child of a threaded process";
#endif
  give_much();
  ASSERT_EQ(analyse(), DNAPERIOD_OK);
  const pid_t child = fork();
  if (child == 0) {
    alarm(100);
    const bool works = analyse() == DNAPERIOD_OK && dnaperiod_periods(context, input, &table) == DNAPERIOD_OK;
    dnaperiod_context_free(context);
    _exit(works ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_EQ(analyse(), DNAPERIOD_OK);
}

}  // namespace
}  // namespace dnaperiod
