#pragma once

#include <memory>

#include "counts/backend.hpp"
#include "cuda/device.hpp"

namespace dnaperiod::cuda {

/// A back end with a stream and buffers of its own, so that several overlap their copies and kernels.
/// It and its methods throw Unavailable when memory runs out, and Error on any other failure.
std::unique_ptr<Backend> make_backend(Kernels kernels);
/// The same, with kernels that start before those that wait in other streams.
std::unique_ptr<Backend> make_urgent_backend(Kernels kernels);

}  // namespace dnaperiod::cuda
