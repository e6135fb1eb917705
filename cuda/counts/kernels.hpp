// What the host needs to launch the kernels. Each kernel cuts the segments of a batch into items of about
// equal work, so that one long piece and thousands of short reads fill the GPU alike.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

#include "cuda/counts/backend.hpp"

namespace dnaperiod::cuda {

/// The items of one kernel.
struct Items {
  const std::uint32_t* first;  ///< for each segment, the items of those before it
  std::uint32_t count;
};

/// A batch in device memory.
struct DeviceBatch {
  KernelSettings settings;
  std::uint32_t segment_count;
  const Segment* segments;
  const Word* words;
  Items histogram_items;
  Items profile_items;
  std::uint32_t* matches;  ///< zero before the histogram is launched
  TileMatch* tiles;
  Summary* summaries;
  Screen* screens;  ///< zero before the screen is launched
};

std::uint32_t histogram_items(const Segment& segment);
std::uint32_t profile_items(const Segment& segment);

void launch_histogram(const DeviceBatch& batch, Kernels kernels, cudaStream_t stream);
void launch_tile_profile(const DeviceBatch& batch, Kernels kernels, cudaStream_t stream);

/// The scan, reduction and selection kernels. They read the tile profile.
void launch_summaries(const DeviceBatch& batch, cudaStream_t stream);

/// It reads the histogram and the summaries.
void launch_screen(const DeviceBatch& batch, cudaStream_t stream);

/// Whether the GPU can run this build's code.
cudaError_t probe_kernels();

}  // namespace dnaperiod::cuda
