// The GPU's work for `arrays`. All of it throws Unavailable when memory runs out, and Error on any other
// failure.
#pragma once

#include <functional>
#include <memory>

#include "arrays/gpu_work.hpp"
#include "cuda/device.hpp"

namespace dnaperiod::cuda {

std::unique_ptr<arrays::GpuSeedSearch> make_seed_search(arrays::Position max_lag);

/// Its describers share their workspaces, which the first one allocates. It serves one thread at a time.
std::function<std::unique_ptr<arrays::GpuDescriber>()> describer_maker(const ArraySettings& settings);

}  // namespace dnaperiod::cuda
