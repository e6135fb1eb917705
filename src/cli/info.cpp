// dnaperiod info: what this build and this machine offer.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cuda/device.hpp"
#include "pipeline/processors.hpp"
#include "simd/instruction_sets.hpp"

namespace dnaperiod::cli {

void run_info(Arguments arguments, Console& /*console*/) {
  CommandLine line("dnaperiod info", "Prints the version, back ends, instruction set, GPU and threads.", "");
  if (!line.parse(arguments)) return;

  std::string back_ends = "cpu";
  std::string gpu;
  try {
    const cuda::Device device = cuda::start();
    back_ends += ", cuda";
    gpu = fmt::format("{}, compute capability {}.{}, {} MiB free, {} kernels", device.name, device.major,
                      device.minor, device.free_bytes >> 20,
                      device.fastest == cuda::Kernels::kTensor ? "tensor-core" : "popc");
  } catch (const cuda::Unavailable& reason) {
    gpu = fmt::format("none ({})", reason.what());
  }
  print(fmt::format(
      "version: {}\nbuilt with CUDA: {}\nback ends: {}\ninstruction set: {}\nusable instruction sets: "
      "{}\nGPU: {}\n"
      "threads: {}\n",
      DNAPERIOD_VERSION, cuda::is_built() ? "yes" : "no", back_ends, cpu::instruction_set_in_use(),
      fmt::join(cpu::instruction_sets(), ", "), gpu, usable_processors()));
}

}  // namespace dnaperiod::cli
