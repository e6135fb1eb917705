#pragma once

#include <filesystem>

namespace dnaperiod {

/// The most threads that a user may ask for.
inline constexpr unsigned kMaxThreads = 4096;

/// The processors that this process may keep busy: those of its affinity mask, within its cgroup's quota.
/// `root` is where /proc and /sys are looked for.
unsigned usable_processors(const std::filesystem::path& root = "/");

}  // namespace dnaperiod
