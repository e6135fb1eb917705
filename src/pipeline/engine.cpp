#include "pipeline/engine.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace dnaperiod {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;

/// A batch is also full when it holds this much: scattered regions can each keep a whole block alive.
constexpr std::size_t kMaxWorkBytes = 8 * kMebibyte;

/// Outstanding work is bounded in bytes, and in batches to a worker: enough that one slow batch stalls
/// nobody.
constexpr std::size_t kMaxOutstandingBytes = 256 * kMebibyte;
constexpr std::size_t kBatchesPerWorker = 4;

/// While CUDA starts, reading runs ahead by up to a human genome.
constexpr std::size_t kReadAheadBytes = 1300 * kMebibyte;

/// One worker prepares a batch while another waits for the GPU.
constexpr unsigned kMinGpuWorkers = 2;

}  // namespace

Engine::Engine(EngineOptions options, HandlerFactory make_handler)
    : options_(std::move(options)),
      make_handler_(std::move(make_handler)),
      backends_(options_.backend, options_.threads, options_.warn, options_.gpu),
      cutter_(options_.layout, options_.kernels),
      work_(std::make_shared<Work>(options_.kernels)),
      pool_(options_.threads == 1 ? 0 : options_.threads) {
  make_plan();
}

void Engine::read(SequenceSource& source) {
  while (const auto block = source.next()) {
    for (const Fragment& fragment : block->fragments) {
      read_.records += static_cast<std::uint64_t>(fragment.opens);
      read_.positions += fragment.length;
      cutter_.add(block, fragment);
      while (const auto piece = cutter_.next(plan_.positions)) add(*piece);
    }
  }
  ++input_;
}

void Engine::finish() {
  if (!work_->batch().segments().empty()) submit();
  pool_.deliver_all();
  backends_.gpu().check_choice();
}

void Engine::add(const Piece& piece) {
  // Batches that never outgrow the plan need no larger buffers later.
  const std::uint64_t length = piece.own.end - piece.own.start;
  if (work_->own_positions() != 0 && work_->own_positions() + length > plan_.positions) submit();

  if (piece.is_first()) long_region_ = piece.is_last ? nullptr : std::make_shared<LongRegion>();
  work_->add(input_, piece, cutter_, long_region_);

  const Batch& batch = work_->batch();
  const Segment& segment = batch.segments().back();
  const double mean_lags = segment.context_length - segment.start - 0.5 * segment.length;
  comparisons_ += segment.length * std::min<double>(segment.lags, mean_lags);
  if (piece.is_last) {
    const auto lags = std::min<std::uint64_t>(options_.kernels.max_lag, piece.own.end - piece.region_start);
    result_bytes_ += lags * options_.result_bytes_per_lag;
  }
  if (work_->own_positions() >= plan_.positions || batch.lags() >= plan_.lags ||
      batch.segments().size() >= plan_.segments || work_->bytes() + result_bytes_ >= kMaxWorkBytes) {
    submit();
  }
}

void Engine::submit() {
  const std::size_t bytes = work_->bytes() + std::exchange(result_bytes_, 0);
  if (plan_.on_gpu) pool_.allow_workers(kMinGpuWorkers);
  pool_.submit(
      [this, work = std::exchange(work_, std::make_shared<Work>(options_.kernels)), on_gpu = plan_.on_gpu,
       progress = read_]() -> Delivery {
        return [this, delivery = work->run(backends_, on_gpu, make_handler_), progress] {
          delivery();
          if (options_.report) options_.report(progress);
        };
      },
      bytes);

  backends_.forecast(comparisons_ / read_.share_of(options_.expected_positions),
                     options_.expected_positions != 0);
  make_plan();

  if (plan_.on_gpu && backends_.gpu().is_starting()) {
    pool_.deliver(std::numeric_limits<std::size_t>::max(), kReadAheadBytes);
  } else {
    pool_.deliver(kBatchesPerWorker * options_.threads, kMaxOutstandingBytes);
  }
}

void Engine::make_plan() {
  plan_ = backends_.plan(options_.kernels);
  if (options_.piece_length != 0) plan_.positions = options_.piece_length;
}

}  // namespace dnaperiod
