// Stands in for this folder in a build without CUDA.
#include "cuda/arrays/backends.hpp"
#include "cuda/counts/backend.hpp"
#include "cuda/profile/profile_backends.hpp"
#include "cuda/series/series_backend.hpp"

namespace dnaperiod::cuda {

constexpr const char* kReason = "this build has no CUDA back end";

bool is_built() { return false; }

Device start() { throw Absent(kReason); }

std::unique_ptr<Backend> make_backend(Kernels /*kernels*/) { throw Absent(kReason); }

std::unique_ptr<Backend> make_urgent_backend(Kernels /*kernels*/) { throw Absent(kReason); }

std::unique_ptr<arrays::GpuSeedSearch> make_seed_search(arrays::Position /*max_lag*/) {
  throw Absent(kReason);
}

std::function<std::unique_ptr<arrays::GpuDescriber>()> describer_maker(const ArraySettings& /*settings*/) {
  return []() -> std::unique_ptr<arrays::GpuDescriber> { throw Absent(kReason); };
}

std::unique_ptr<profile::WindowSearcher> make_window_searcher(Kernels /*kernels*/) { throw Absent(kReason); }

std::unique_ptr<profile::OrderKernels> make_order_kernels() { throw Absent(kReason); }

std::unique_ptr<series::DiagonalSearcher> make_diagonal_searcher() { throw Absent(kReason); }

}  // namespace dnaperiod::cuda
