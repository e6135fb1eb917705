#include "io/read/records/read_ahead.hpp"

#include <set>

#include "tests/io/files.hpp"

namespace dnaperiod::testing {
namespace {

std::size_t thread_count() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"),
                       std::filesystem::directory_iterator());
}

TEST(Threads, NoneStartsForOneThreadOrASmallInput) {
  const Folder folder;
  const std::string path = folder.write(Genome({20000}).text);
  for (const ReaderOptions& options : {options_of(1, 100), options_of(8, 11000)}) {
    const std::size_t before = thread_count();
    const auto source = open_sequences(path, options);
    while (source->next()) ASSERT_LE(thread_count(), before);
  }
}

/// How many jobs come back before the failed allocation in job 50.
int jobs_before_failure(bool in_claim) {
  int claimed = 0;
  const auto fail_if = [](bool now) { return now ? throw std::bad_alloc() : true; };
  ReadAhead<int> jobs(4, {.claim = [&](int& job) { return fail_if((job = claimed++) == 50 && in_claim); },
                          .work = [&](const int& job) { fail_if(job == 50); }});
  jobs.start_threads();
  int handed = 0;
  try {
    while (*jobs.next() == handed) ++handed;
  } catch (const std::bad_alloc&) {
    return handed;
  }
  return -1;
}

TEST(Threads, AnExceptionReachesTheCallerInTurn) {
  EXPECT_EQ(jobs_before_failure(true), 50);
  EXPECT_EQ(jobs_before_failure(false), 50);
}

TEST(Threads, JobsAreClaimedInOrderOffTheCallersThreadAndUsedAgain) {
  const std::thread::id caller = std::this_thread::get_id();
  int claimed = 0;
  const auto claim = [&](int& job) {
    EXPECT_EQ(std::this_thread::get_id() == caller, claimed == 0);
    EXPECT_LE(claimed, 1000);
    return (job = claimed++) < 1000;
  };
  const std::size_t before = thread_count();
  ReadAhead<int> jobs(64, {.claim = claim, .work = [](int& job) { job = -job; }});
  const int* const first = jobs.next();
  jobs.start_threads();
  std::set<const int*> used{first};
  for (int expected = 1; expected < 1000; ++expected) {
    const int* const job = jobs.next();
    ASSERT_EQ(*job, -expected);
    used.insert(job);
  }
  EXPECT_EQ(jobs.next(), nullptr);
  EXPECT_LE(thread_count(), before + 16 + 1);  // a sanitizer may add one
  EXPECT_LE(used.size(), 2 * 16 + 1);
}

}  // namespace
}  // namespace dnaperiod::testing
