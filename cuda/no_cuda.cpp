// Stands in for this folder in a build without CUDA.
#include "cuda/arrays/match_finder.hpp"
#include "cuda/counts/backend.hpp"
#include "cuda/profile/profile_backends.hpp"
#include "cuda/series/series_backend.hpp"

namespace dnaperiod::cuda {

constexpr const char* kReason = "this build has no CUDA back end";

bool is_built() { return false; }

Device start() { throw Absent(kReason); }

std::unique_ptr<Backend> make_backend(Kernels /*kernels*/) { throw Absent(kReason); }

std::unique_ptr<arrays::MatchFinder> make_match_finder() { throw Absent(kReason); }

std::unique_ptr<profile::WindowSearcher> make_window_searcher(Kernels /*kernels*/) { throw Absent(kReason); }

std::unique_ptr<profile::OrderKernels> make_order_kernels() { throw Absent(kReason); }

std::unique_ptr<series::DiagonalSearcher> make_diagonal_searcher() { throw Absent(kReason); }

}  // namespace dnaperiod::cuda
