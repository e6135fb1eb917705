// Stands in for this folder in a build without CUDA.
#include "cuda/cuda_backend.hpp"

namespace dnaperiod::cuda {

constexpr const char* kReason = "this build has no CUDA back end";

bool is_built() { return false; }

Device start() { throw Absent(kReason); }

std::unique_ptr<Backend> make_backend(Kernels /*kernels*/) { throw Absent(kReason); }

}  // namespace dnaperiod::cuda
