// The GPU's engine, compiled for the host, so that machines without a GPU test its numbers and its
// containers.
#pragma once

#include <cstdint>

#include "cuda/arrays/kernels.hpp"

namespace dnaperiod::testing {

/// What a block of the kernel does, in the first workspace.
void describe_on_host(const cuda::PartBatch& batch, std::uint32_t part);

}  // namespace dnaperiod::testing
