// Finds and starts the GPU.
#include "cuda/device.hpp"
#include "cuda/counts/kernels.hpp"

namespace dnaperiod::cuda {
namespace {

void check_start(cudaError_t status) {
  if (status == cudaSuccess) return;
  cudaGetLastError();
  if (status == cudaErrorNoDevice || status == cudaErrorStubLibrary) throw Absent("no CUDA GPU was found");
  throw Unavailable(std::string("CUDA failed to start: ") + cudaGetErrorString(status));
}

}  // namespace

bool is_built() { return true; }

Device start() {
  int driver = 0;
  check_start(cudaDriverGetVersion(&driver));
  if (driver == 0) throw Absent("no CUDA GPU was found: there is no NVIDIA driver");

  cudaDeviceProp properties{};
  check_start(cudaGetDeviceProperties(&properties, 0));
  check_start(probe_kernels());
  Device device{.name = properties.name, .major = properties.major, .minor = properties.minor};
  std::size_t total_bytes = 0;
  check_start(cudaMemGetInfo(&device.free_bytes, &total_bytes));
  // Earlier GPUs lack the 1-bit product that the kernels use, and later ones only emulate it.
  if (device.major == 8 || device.major == 9) device.fastest = Kernels::kTensor;
  return device;
}

}  // namespace dnaperiod::cuda
