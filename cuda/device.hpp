// The CUDA back end as the rest of the program sees it. No CUDA type appears here.
#pragma once

#include <cstddef>
#include <string>

#include "sequence/error.hpp"

namespace dnaperiod::cuda {

/// The GPU has failed at its work.
class Fault : public Error {
 public:
  using Error::Error;
};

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

}  // namespace dnaperiod::cuda
