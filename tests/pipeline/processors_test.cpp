#include "pipeline/processors.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <initializer_list>
#include <string>
#include <utility>

namespace dnaperiod {
namespace {

namespace fs = std::filesystem;

unsigned processors_with(std::initializer_list<std::pair<const char*, const char*>> files) {
  const fs::path root = fs::path(::testing::TempDir()) / ("processors-" + std::to_string(getpid()));
  for (const auto& [path, text] : files) {
    fs::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text;
  }
  const unsigned processors = usable_processors(root);
  fs::remove_all(root);
  return processors;
}

TEST(Processors, FollowAQuotaAnywhereAlongTheGroupsPath) {
  const unsigned all = processors_with({});
  EXPECT_EQ(
      processors_with({{"proc/self/cgroup", "0::/a/b\n"}, {"sys/fs/cgroup/a/b/cpu.max", "max 100000\n"}}),
      all);
  EXPECT_EQ(
      processors_with({{"proc/self/cgroup", "0::/a/b\n"}, {"sys/fs/cgroup/a/cpu.max", "50000 100000\n"}}), 1);
  EXPECT_EQ(processors_with({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/cpu.max", "150000 100000\n"}}),
            std::min(all, 2U));
}

TEST(Processors, FollowAVersionOneQuota) {
  const auto with_quota = [](const char* quota) {
    return processors_with({{"proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/job\n"},
                            {"sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", quota},
                            {"sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n"}});
  };
  EXPECT_EQ(with_quota("100000\n"), 1);
  EXPECT_EQ(with_quota("-1\n"), processors_with({}));
}

}  // namespace
}  // namespace dnaperiod
