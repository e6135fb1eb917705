#pragma once

#include <memory>

#include "series/diagonal_search.hpp"

namespace dnaperiod::cuda {

/// The CUDA back end of the numeric profile. It throws as cuda::make_backend() does.
std::unique_ptr<series::DiagonalSearcher> make_diagonal_searcher();

}  // namespace dnaperiod::cuda
