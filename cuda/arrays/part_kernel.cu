// A block is one warp, and has one part. The warp writes the part's cells, and then one thread runs the
// engine on them: its steps are short and full of branches, so lanes with different parts would only wait for
// each other. The speed comes from the thousands of warps that a GPU holds at once.
#include "cuda/resources.hpp"
// After what must not see the platform.
#include "cuda/arrays/engine/cells.cuh"
#include "cuda/arrays/engine/describe_part.cuh"

#undef for  // rolled.cuh

namespace dnaperiod::cuda {
namespace {

using gpu_arrays::kWarp;

/// The warps that a multiprocessor should hold. With more, the engine's registers spill, and nothing is
/// gained.
constexpr int kResidentWarps = 12;
constexpr int kMostTries = 6;

/// The flag of the block's workspace.
__shared__ std::uint32_t* workspace_flag;

/// They are taken in turn, and few are still in use when their turn comes again. Null if several are.
__device__ std::uint32_t* take_workspace(const Workspaces& all) {
#pragma unroll
  for (int tries = 0; tries < kMostTries; ++tries) {
    std::uint32_t* flag = all.is_taken + atomicInc(all.is_taken + all.count, all.count - 1);
    if (atomicExch(flag, 1) == 0) return flag;
  }
  return nullptr;
}

__device__ void return_workspace() {
  __threadfence();
  *static_cast<volatile std::uint32_t*>(workspace_flag) = 0;
}

__global__ void __launch_bounds__(kResidentWarps* kWarp, 1)
    describe_parts(const __grid_constant__ PartBatch batch) {
  const auto lane = static_cast<int>(threadIdx.x);
  const volatile std::uint32_t* is_dropped = &batch.results[blockIdx.x].is_dropped;
  if (lane == 0) workspace_flag = *is_dropped != 0 ? nullptr : take_workspace(batch.workspaces);
  __threadfence();
  __syncwarp();
  if (workspace_flag == nullptr) return;
  std::byte* memory =
      batch.workspaces.memory + (workspace_flag - batch.workspaces.is_taken) * Workspaces::kBytes;
  const gpu_arrays::Cell* cells =
      gpu_arrays::write_cells({batch.words, batch.parts[blockIdx.x].text}, memory, lane);
  __syncwarp();
  if (lane != 0) return;
  gpu_arrays::describe_part(batch, blockIdx.x, memory, cells);
  return_workspace();
}

}  // namespace

int resident_parts() {
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, describe_parts, kWarp, 0), "load a kernel",
        true);
  return blocks;
}

void launch_parts(const PartBatch& batch, std::uint32_t count, cudaStream_t stream) {
  describe_parts<<<count, kWarp, 0, stream>>>(batch);
}

}  // namespace dnaperiod::cuda

__device__ inline void dnaperiod::gpu_arrays::give_up() {
  cuda::return_workspace();
  asm volatile("exit;");
}
