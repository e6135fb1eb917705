// What the host needs to launch the two kernels of the DNA profile.
//
// Candidates come in groups. The tensor cores take the groups that are wholly open to all queries of a panel,
// and note only each query's best group on either side. Those two, and whatever the tensor cores did not
// take, are then searched window by window.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

#include "profile/window_search.hpp"

namespace dnaperiod::cuda {

/// Noting a group costs a lane one step for each of its rows, which this many candidates make negligible.
inline constexpr int kGroupWindows = 256;

/// The queries that one warp holds. Those of one word stay in its registers; longer ones leave room for sums.
constexpr int panel_queries(std::uint32_t window) { return window <= kWordLength ? 128 : 64; }

/// The groups that the tensor cores take for a panel, before its queries and after them.
struct Panel {
  profile::Range groups[2];
};

/// A WindowSearch in device memory.
struct DeviceSearch {
  const Word* words;
  const std::uint64_t* starts;
  const profile::Query* queries;
  const Word* bases;
  const Panel* panels;
  std::uint32_t window;
  std::uint32_t query_count;
  /// Two for each query, zero at first: keys whose offset counts groups from the near end of the panel's.
  profile::Key* best_groups;
  profile::Key* keys;  ///< zero at first
};

/// `most_groups` is the most that any panel has on one side.
void launch_group_search(const DeviceSearch& search, std::int64_t most_groups, cudaStream_t stream);

/// `most_windows` is about the most that any query has outside its panel's groups.
void launch_window_search(const DeviceSearch& search, std::int64_t most_windows, cudaStream_t stream);

/// atomicMax() for a Key, which CUDA spells as another type of the same width.
#ifdef __CUDACC__
__device__ inline void raise_key(profile::Key* key, profile::Key value) {
  atomicMax(reinterpret_cast<unsigned long long*>(key), value);
}
#endif

}  // namespace dnaperiod::cuda
