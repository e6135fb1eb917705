// The CUDA back end as the rest of the program sees it. No CUDA type appears here.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "counts/backend.hpp"
#include "sequence/error.hpp"

namespace dnaperiod::cuda {

/// The GPU cannot take the work: it does not start, or it is out of memory. The CPU still can.
class Unavailable : public Error {
 public:
  using Error::Error;
};

/// There is no GPU to be had at all: no driver, no device, or a build without CUDA.
class Absent : public Unavailable {
 public:
  using Unavailable::Unavailable;
};

/// The instructions that count bits. Both give the same counts.
enum class Kernels { kPopc, kTensor };

/// The first GPU that the process can see.
struct Device {
  std::string name;
  int major = 0;  ///< of its compute capability
  int minor = 0;
  std::size_t free_bytes = 0;
  Kernels fastest = Kernels::kPopc;
};

/// Whether this build holds the CUDA kernels.
bool is_built();

/// Starts CUDA, which takes some tenths of a second the first time. Throws Absent or Unavailable.
Device start();

/// A back end with a stream and buffers of its own, so that several overlap their copies and kernels.
/// It and its methods throw Unavailable when memory runs out, and Error on any other failure.
std::unique_ptr<Backend> make_backend(Kernels kernels);

}  // namespace dnaperiod::cuda
