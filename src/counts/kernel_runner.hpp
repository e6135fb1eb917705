// Runs the five kernels on the pipeline's pieces, on whichever back end the policy gives.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "counts/backend.hpp"
#include "cuda/counts/backend.hpp"
#include "pipeline/feature.hpp"
#include "pipeline/lending_pool.hpp"

namespace dnaperiod {

inline Context context_for(const KernelSettings& settings) {
  return {settings.context_before(), settings.context_after()};
}

/// What fills a batch, whichever comes first.
struct BatchLimits {
  std::uint64_t positions;  ///< own positions: a multiple of 64
  std::uint64_t lags;       ///< histogram entries
  std::uint64_t segments;
};

/// How long the kernels take over a piece.
Seconds kernel_seconds(const KernelSettings& settings, const Piece& piece);

using BackendPool = LendingPool<Backend>;

/// A batch that has run. The spans are good while it lives.
struct CountedBatch {
  BackendPool::Loan backend;
  std::span<const Word> words;
  BatchCounts counts;
};

/// Tests put a stand-in in `make`.
struct GpuBackends {
  std::function<std::unique_ptr<Backend>(cuda::Kernels)> make = cuda::make_backend;
  /// Each has buffers of its own, so this bounds the pinned and the device memory.
  std::size_t most = 32;

  /// For a GPU that is kept full of slow kernels. These go first, so a few are enough.
  static GpuBackends urgent() { return {cuda::make_urgent_backend, 6}; }
};

/// Any thread may call it.
class KernelRunner {
 public:
  KernelRunner(GpuPolicy& gpu, const KernelSettings& settings, GpuBackends gpu_backends = {});

  const KernelSettings& settings() const { return settings_; }
  /// For that GPU, or for the CPU if it is null.
  BatchLimits limits(const cuda::Device* gpu) const;

  /// One segment for each piece.
  Batch lay_out(const PieceBatch& pieces) const;
  /// Runs what lay_out() made of those pieces.
  CountedBatch run(const Batch& batch, const PieceBatch& pieces);
  /// Runs a batch whose words `fill` writes.
  CountedBatch run(const Batch& batch, const std::function<void(std::span<Word>)>& fill);

 private:
  GpuPolicy& gpu_;
  KernelSettings settings_;
  GpuBackends gpu_backends_;
  BackendPool cpu_pool_;
  BackendPool gpu_pool_;
};

}  // namespace dnaperiod
