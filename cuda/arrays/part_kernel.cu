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

using gpu_arrays::kAllLanes, gpu_arrays::kWarp;

/// The warps that a multiprocessor should hold. More would push each other's instructions out of its cache.
constexpr int kResidentWarps = 8;
constexpr int kMostTries = 64;

/// The flag of the block's workspace.
__shared__ std::uint32_t* workspace_flag;

/// They are taken in turn, and few are still in use when their turn comes again. -1 if this one is.
__device__ int try_workspace(const Workspaces& all) {
  const std::uint32_t turn = atomicInc(all.is_taken + all.count, all.count - 1);
  return atomicExch(all.is_taken + turn, 1) == 0 ? static_cast<int>(turn) : -1;
}

/// -1 if many are in use. All lanes stay in the loop: after one that a lane ran alone, ptxas no longer counts
/// on the warp being together, and adds a quarter to the engine's instructions.
__device__ int take_workspace(const Workspaces& all, int lane) {
  int taken = -1;
#pragma unroll 1
  for (int tries = 0; tries < kMostTries && taken < 0; ++tries)
    taken = __shfl_sync(kAllLanes, lane == 0 ? try_workspace(all) : 0, 0);
  return taken;
}

__device__ void return_workspace() {
  __threadfence();
  *static_cast<volatile std::uint32_t*>(workspace_flag) = 0;
}

__global__ void __launch_bounds__(kResidentWarps* kWarp, 1)
    describe_parts(const __grid_constant__ PartBatch batch) {
  if (batch.parts == nullptr) return;
  const auto lane = static_cast<int>(threadIdx.x);
  volatile PartResult& result = batch.results[blockIdx.x];
  if (lane == 0) result.is_reached = 1;
  if (__any_sync(kAllLanes, result.is_dropped != 0)) return;
  const int workspace = take_workspace(batch.workspaces, lane);
  if (workspace < 0) return;
  if (lane == 0) workspace_flag = batch.workspaces.is_taken + workspace;
  __threadfence();
  std::byte* memory = batch.workspaces.memory + workspace * Workspaces::kBytes;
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
