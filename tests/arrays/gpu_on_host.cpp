#include "tests/arrays/gpu_on_host.hpp"

#include <memory>
#include <numeric>
#include <optional>
#include <span>

#include "tests/arrays/cuda_intrinsics.hpp"
// After those. The name gpu_arrays is taken by what nvcc has compiled.
#define gpu_arrays gpu_arrays_on_host
#include "cuda/arrays/engine/cells.cuh"
#include "cuda/arrays/engine/describe_part.cuh"

namespace dnaperiod {
namespace {

struct GivenUp {};

}  // namespace

inline void gpu_arrays::give_up() { throw GivenUp{}; }

void testing::describe_on_host(const cuda::PartBatch& batch, std::uint32_t part) {
  const gpu_arrays::Cell* cells = nullptr;
  for (int lane = 0; lane < gpu_arrays::kWarp; ++lane)
    cells = gpu_arrays::write_cells({batch.words, batch.parts[part].text}, batch.workspaces.memory, lane);
  try {
    gpu_arrays::describe_part(batch, part, batch.workspaces.memory, cells);
  } catch (const GivenUp&) {  // NOLINT(bugprone-empty-catch): its result says so
  }
}

}  // namespace dnaperiod
