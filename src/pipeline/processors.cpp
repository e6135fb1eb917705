#include "pipeline/processors.hpp"

#include <sched.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>
#include <thread>

namespace dnaperiod {
namespace {

namespace fs = std::filesystem;

unsigned processors_in_affinity() {
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) != 0) return std::max(1U, std::thread::hardware_concurrency());
  return static_cast<unsigned>(CPU_COUNT(&mask));
}

/// The processors that one group's quota allows, rounded up, or `limit` if that is fewer.
unsigned within_quota(const fs::path& group, unsigned limit) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return limit;
  return static_cast<unsigned>(std::min<std::int64_t>(limit, (quota + period - 1) / period));
}

}  // namespace

unsigned usable_processors(const fs::path& root) {
  unsigned processors = processors_in_affinity();
  std::ifstream groups(root / "proc/self/cgroup");
  // A line is "ID:CONTROLLERS:PATH", with no controllers in version 2. Every group along the path may set a
  // quota.
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    fs::path group = root / "sys/fs/cgroup" / controllers;
    processors = within_quota(group, processors);
    for (const fs::path& part : fs::path(path).relative_path())
      processors = within_quota(group /= part, processors);
  }
  return processors;
}

}  // namespace dnaperiod
