#include "pipeline/backends.hpp"

#include <algorithm>
#include <utility>

#include "counts/cpu/cpu_backend.hpp"
#include "simd/instruction_sets.hpp"

namespace dnaperiod {
namespace {

/// Each stream has buffers of its own, so this bounds the pinned and the device memory.
constexpr std::size_t kMaxStreams = 32;

/// At the default reach, a few milliseconds of one core: enough to hide the overlap of pieces, and little
/// enough for its cache and for even shares at the end of a run.
constexpr BatchPlan kCpuPlan{.on_gpu = false, .positions = 1 << 18, .lags = 1 << 17, .segments = 256};

/// Enough for every multiprocessor of a large GPU, in buffers that take little time to pin.
constexpr BatchPlan kGpuPlan{.on_gpu = true, .positions = 1 << 23, .lags = 1 << 19, .segments = 2048};

/// The most that such a batch takes of the device, with room to spare.
constexpr std::size_t kGpuBatchBytes = std::size_t{16} << 20;

/// Batches shrink for a long reach or a full GPU, but only this much: beyond it their overlap would dominate.
constexpr std::uint32_t kMaxShrink = 8;

BatchPlan shrunk(const BatchPlan& plan, std::size_t wanted) {
  const auto factor = static_cast<std::uint32_t>(std::clamp<std::size_t>(wanted, 1, kMaxShrink));
  return {plan.on_gpu, words_for(plan.positions / factor) * kWordLength, plan.lags / factor,
          plan.segments / factor};
}

FinishedBatch run_on(BackendPool& pool, const Batch& batch,
                     const std::function<void(std::span<Word>)>& fill) {
  BackendPool::Loan backend = pool.borrow();
  const std::span<Word> words = backend->stage(batch);
  fill(words);
  const BatchCounts counts = backend->run(batch);
  return {std::move(backend), words, counts};
}

}  // namespace

Backends::Backends(BackendChoice choice, unsigned threads, WarningHandler warn, GpuAccess access)
    : threads_(threads),
      cpu_pool_([] { return std::make_unique<cpu::CpuBackend>(); }, threads),
      gpu_pool_([this, make = std::move(access.make_backend)] { return make(gpu_.device().fastest); },
                kMaxStreams),
      gpu_(choice, std::move(warn), std::move(access.start)) {}

void Backends::forecast(double comparisons, bool is_whole_run) {
  if (gpu_.was_started() || comparisons < kGpuStartSeconds * threads_ * cpu::comparisons_per_second()) return;
  wait_for_gpu_ = is_whole_run;
  gpu_.start();
}

BatchPlan Backends::plan(const KernelSettings& settings) const {
  // A piece's overlap grows with the reach, but so does the work of each of its positions, in the same
  // measure.
  const std::size_t long_reach = settings.max_lag / (8 * kDefaultMaxPeriod);
  const bool starting = gpu_.is_starting();
  if (!gpu_.is_on() || (starting && !wait_for_gpu_)) return shrunk(kCpuPlan, long_reach);
  if (starting) return shrunk(kGpuPlan, long_reach);
  const std::size_t wanted_bytes = std::min<std::size_t>(threads_ + 1, kMaxStreams) * kGpuBatchBytes;
  return shrunk(kGpuPlan, std::max(long_reach, ceil_div(wanted_bytes, gpu_.device().free_bytes + 1)));
}

FinishedBatch Backends::run(const Batch& batch, bool on_gpu,
                            const std::function<void(std::span<Word>)>& fill) {
  const auto with_cpu = [&] { return run_on(cpu_pool_, batch, fill); };
  const auto with_gpu = [&](const cuda::Device&) { return run_on(gpu_pool_, batch, fill); };
  return on_gpu ? gpu_.run(with_gpu, with_cpu) : with_cpu();
}

}  // namespace dnaperiod
