// Decides where batches run, starts the GPU when that pays, and falls back to the CPU when it must.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <span>
#include <string>

#include "core/backend.hpp"
#include "core/error.hpp"
#include "cuda/cuda_backend.hpp"
#include "lib/backend_pool.hpp"

namespace dnaperiod {

enum class BackendChoice { kAuto, kCpu, kCuda };

/// What starting and leaving CUDA costs. A run that the CPU ends sooner stays there.
inline constexpr double kGpuStartSeconds = 0.6;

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

  /// Starts the GPU in the background, if that is allowed and has not been done.
  void start_gpu();

  /// Waits until a start has ended, well or not, which also ends its thread.
  void await_gpu() const;

  /// Tells `auto` how many positions x lags the whole run is likely to compare. If the figure is only what
  /// has come so far, the input may end at any time, so the CPU goes on working while the GPU starts.
  void forecast(double comparisons, bool is_whole_run);

  bool gpu_is_starting() const;
  BatchPlan plan(const KernelSettings& settings) const;

  /// Runs a batch whose words `fill` writes. With `on_gpu` it waits for the GPU to start.
  FinishedBatch run(const Batch& batch, bool on_gpu, const std::function<void(std::span<Word>)>& fill);

  /// Throws if CUDA was demanded and does not start, even though no batch has needed it.
  void check_choice() const;

  /// What has done the work, such as "cpu (avx2)".
  std::string description() const;

 private:
  void give_up_gpu(const cuda::Unavailable& reason);

  BackendChoice choice_;
  unsigned threads_;
  WarningHandler warn_;
  GpuAccess access_;
  bool wait_for_gpu_ = true;
  std::atomic<bool> gpu_used_ = false;
  std::atomic<bool> gpu_given_up_ = false;
  BackendPool cpu_;
  BackendPool gpu_;
  std::shared_future<cuda::Device> device_;
};

}  // namespace dnaperiod
