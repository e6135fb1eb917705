#include "lib/backends.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "cpu/cpu_backend.hpp"
#include "cpu/instruction_sets.hpp"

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
    : choice_(choice),
      threads_(threads),
      warn_(std::move(warn)),
      access_(std::move(access)),
      cpu_([] { return std::make_unique<cpu::CpuBackend>(); }, threads),
      gpu_([this] { return access_.make_backend(device_.get().fastest); }, kMaxStreams) {
  if (choice == BackendChoice::kCuda) start_gpu();
}

void Backends::start_gpu() {
  if (choice_ == BackendChoice::kCpu || device_.valid()) return;
  device_ = std::async(std::launch::async, [this] {
    try {
      return access_.start();
    } catch (const cuda::Unavailable& reason) {
      if (choice_ == BackendChoice::kAuto) give_up_gpu(reason);
      throw;
    }
  });
}

void Backends::await_gpu() const {
  if (device_.valid()) device_.wait();
}

void Backends::forecast(double comparisons, bool is_whole_run) {
  if (device_.valid() || comparisons < kGpuStartSeconds * threads_ * cpu::comparisons_per_second()) return;
  wait_for_gpu_ = is_whole_run;
  start_gpu();
}

bool Backends::gpu_is_starting() const {
  return device_.valid() && device_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

BatchPlan Backends::plan(const KernelSettings& settings) const {
  // A piece's overlap grows with the reach, but so does the work of each of its positions, in the same
  // measure.
  const std::size_t long_reach = settings.max_lag / (8 * kDefaultMaxPeriod);
  const bool starting = gpu_is_starting();
  if (!device_.valid() || gpu_given_up_ || (starting && !wait_for_gpu_)) return shrunk(kCpuPlan, long_reach);
  if (starting) return shrunk(kGpuPlan, long_reach);
  const std::size_t wanted_bytes = std::min<std::size_t>(threads_ + 1, kMaxStreams) * kGpuBatchBytes;
  return shrunk(kGpuPlan, std::max(long_reach, ceil_div(wanted_bytes, device_.get().free_bytes + 1)));
}

FinishedBatch Backends::run(const Batch& batch, bool on_gpu,
                            const std::function<void(std::span<Word>)>& fill) {
  if (on_gpu && !gpu_given_up_) {
    try {
      device_.get();
      FinishedBatch finished = run_on(gpu_, batch, fill);
      gpu_used_ = true;
      return finished;
    } catch (const cuda::Unavailable& reason) {
      if (choice_ == BackendChoice::kCuda) throw;
      give_up_gpu(reason);
    }
  }
  return run_on(cpu_, batch, fill);
}

void Backends::give_up_gpu(const cuda::Unavailable& reason) {
  const bool is_news = !gpu_given_up_.exchange(true) && dynamic_cast<const cuda::Absent*>(&reason) == nullptr;
  if (is_news && warn_) warn_(std::string(reason.what()) + "; going on with the CPU");
}

void Backends::check_choice() const {
  if (choice_ == BackendChoice::kCuda) device_.get();
}

std::string Backends::description() const {
  std::string cpu = "cpu (" + cpu::instruction_set_in_use() + ")";
  if (!gpu_used_ && choice_ != BackendChoice::kCuda) return cpu;
  return "cuda (" + device_.get().name + ")" + (gpu_given_up_ ? ", then " + cpu : "");
}

}  // namespace dnaperiod
