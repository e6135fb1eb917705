#pragma once

#include <filesystem>

namespace dnaperiod::testing {

/// The folder of public test data beside the checkout. Tests that need it skip where it is absent.
inline std::filesystem::path shared_folder() {
  return std::filesystem::path(DNAPERIOD_SOURCE_DIR).parent_path() / "shared";
}

}  // namespace dnaperiod::testing
