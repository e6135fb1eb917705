// Decides where batches run and how large they are, and starts the GPU when that pays.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "counts/backend.hpp"
#include "cuda/device.hpp"
#include "pipeline/backend_pool.hpp"
#include "pipeline/gpu_switch.hpp"
#include "sequence/error.hpp"

namespace dnaperiod {

/// The way to the GPU. Tests put stand-ins here.
struct GpuAccess {
  std::function<cuda::Device()> start = cuda::start;
  std::function<std::unique_ptr<Backend>(cuda::Kernels)> make_backend = cuda::make_backend;
};

/// Where batches should go for now, and how large they should be.
struct BatchPlan {
  bool on_gpu;
  std::uint64_t positions;  ///< own positions that fill a batch: a multiple of 64
  std::uint32_t lags;       ///< histogram entries that fill it
  std::uint32_t segments;
};

/// A batch that has run. The spans are good while it lives.
struct FinishedBatch {
  BackendPool::Loan backend;
  std::span<const Word> words;
  BatchCounts counts;
};

/// run() may be called from any thread, and the rest from one.
class Backends {
 public:
  Backends(BackendChoice choice, unsigned threads, WarningHandler warn, GpuAccess access = {});

  GpuSwitch& gpu() { return gpu_; }
  const GpuSwitch& gpu() const { return gpu_; }

  /// Tells `auto` how many positions x lags the whole run is likely to compare. If the figure is only what
  /// has come so far, the input may end at any time, so the CPU goes on working while the GPU starts.
  void forecast(double comparisons, bool is_whole_run);

  BatchPlan plan(const KernelSettings& settings) const;

  /// Runs a batch whose words `fill` writes. With `on_gpu` it waits for the GPU to start.
  FinishedBatch run(const Batch& batch, bool on_gpu, const std::function<void(std::span<Word>)>& fill);

 private:
  unsigned threads_;
  bool wait_for_gpu_ = true;
  BackendPool cpu_pool_;
  BackendPool gpu_pool_;
  GpuSwitch gpu_;
};

}  // namespace dnaperiod
