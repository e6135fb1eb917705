#include "counts/kernel_runner.hpp"

#include <algorithm>
#include <utility>

#include "counts/cpu/cpu_backend.hpp"
#include "simd/instruction_sets.hpp"

namespace dnaperiod {
namespace {

/// At the default reach, a few milliseconds of one core: enough to hide the overlap of pieces, and little
/// enough for its cache and for even shares at the end of a run.
constexpr BatchLimits kCpuLimits{.positions = 1 << 18, .lags = 1 << 17, .segments = 256};
/// Enough for every multiprocessor of a large GPU, in buffers that take little time to pin.
constexpr BatchLimits kGpuLimits{.positions = 1 << 23, .lags = 1 << 19, .segments = 2048};
/// The most that such a batch takes of the device, with room to spare.
constexpr std::size_t kGpuBatchBytes = std::size_t{16} << 20;

/// Batches shrink for a long reach or a full GPU, but only this much: beyond it their overlap would dominate.
constexpr std::size_t kMaxShrink = 8;

BatchLimits shrunk(const BatchLimits& limits, std::size_t wanted) {
  const std::size_t factor = std::clamp<std::size_t>(wanted, 1, kMaxShrink);
  return {words_for(limits.positions / factor) * kWordLength, limits.lags / factor, limits.segments / factor};
}

}  // namespace

Seconds kernel_seconds(const KernelSettings& settings, const Piece& piece) {
  static const double seconds_per_comparison = 1 / cpu::comparisons_per_second();
  const auto length = static_cast<double>(piece.own.length());
  const double mean_ahead = static_cast<double>(piece.context.end - piece.own.start) - length / 2;
  const double lags = std::min<double>(std::max(settings.max_lag, settings.reach), mean_ahead);
  // A large GPU needs so little of that time that it counts as none.
  return {.cpu = length * lags * seconds_per_comparison};
}

KernelRunner::KernelRunner(GpuPolicy& gpu, const KernelSettings& settings, GpuBackends gpu_backends)
    : gpu_(gpu),
      settings_(settings),
      gpu_backends_(std::move(gpu_backends)),
      cpu_pool_(gpu.threads()),
      gpu_pool_(gpu_backends_.most) {}

BatchLimits KernelRunner::limits(const cuda::Device* gpu) const {
  // A piece's overlap grows with the reach, but so does the work of each of its positions.
  const std::size_t long_reach = settings_.max_lag / (8 * kDefaultMaxPeriod);
  if (gpu == nullptr) return shrunk(kCpuLimits, long_reach);
  const std::size_t wanted_bytes =
      std::min<std::size_t>(gpu_.threads() + 1, gpu_backends_.most) * kGpuBatchBytes;
  return shrunk(kGpuLimits, std::max(long_reach, ceil_div(wanted_bytes, gpu->free_bytes + 1)));
}

Batch KernelRunner::lay_out(const PieceBatch& pieces) const {
  Batch batch(settings_);
  for (const Piece& piece : pieces.pieces()) {
    const Interval context = piece.within(context_for(settings_));
    batch.add(context.length(), piece.own.start - context.start, piece.own.length());
  }
  return batch;
}

CountedBatch KernelRunner::run(const Batch& batch, const PieceBatch& pieces) {
  return run(batch, [&](std::span<Word> words) {
    for (std::size_t i = 0; i < pieces.pieces().size(); ++i) {
      pieces.copy(i, pieces.pieces()[i].within(context_for(settings_)),
                  words.subspan(batch.segments()[i].first_word));
    }
  });
}

CountedBatch KernelRunner::run(const Batch& batch, const std::function<void(std::span<Word>)>& fill) {
  const auto run_on = [&](BackendPool::Loan backend) -> CountedBatch {
    const std::span<Word> words = backend->stage(batch);
    fill(words);
    const BatchCounts counts = backend->run(batch);
    return {std::move(backend), words, counts};
  };
  const auto with_gpu = [&](const cuda::Device& device) {
    return run_on(gpu_pool_.borrow([&] { return gpu_backends_.make(device.fastest); }));
  };
  const auto with_cpu = [&] { return run_on(cpu_pool_.borrow(std::make_unique<cpu::CpuBackend>)); };
  return gpu_.run(with_gpu, with_cpu);
}

}  // namespace dnaperiod
