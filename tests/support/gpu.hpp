#pragma once

#include <cstdlib>
#include <optional>

#include "cuda/device.hpp"

namespace dnaperiod::testing {

/// The GPU, if there is one. Where DNAPERIOD_REQUIRE_GPU is set, its absence fails the test that asks.
inline std::optional<cuda::Device> find_gpu() {
  try {
    return cuda::start();
  } catch (const cuda::Absent&) {
    if (std::getenv("DNAPERIOD_REQUIRE_GPU") != nullptr) throw;
    return std::nullopt;
  }
}

}  // namespace dnaperiod::testing
