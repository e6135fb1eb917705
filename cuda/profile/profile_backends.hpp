// The CUDA back ends of the DNA profile. They throw as cuda::make_backend() does.
#pragma once

#include <memory>

#include "cuda/device.hpp"
#include "profile/order_kernels.hpp"
#include "profile/window_search.hpp"

namespace dnaperiod::cuda {

std::unique_ptr<profile::WindowSearcher> make_window_searcher(Kernels kernels);

std::unique_ptr<profile::OrderKernels> make_order_kernels();

}  // namespace dnaperiod::cuda
