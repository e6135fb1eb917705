#include "arrays/array_finder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "cuda/arrays/backends.hpp"

namespace dnaperiod {
namespace {

using arrays::Position;

/// Each piece is searched with a lag more before it, so it should be far longer than that.
constexpr std::uint64_t kLeastPiece = 1 << 20;
constexpr std::uint64_t kPieceLags = 8;

/// A batch of short regions is full at this many positions, or this many regions.
struct BatchSize {
  std::uint64_t positions;
  std::uint64_t pieces;
};
constexpr BatchSize kCpuBatch{1 << 18, 2048};
constexpr BatchSize kGpuBatch{8 << 20, 16'384};

/// Each has some tens of megabytes of the GPU's memory.
constexpr std::size_t kGpuSeedSearches = 8;

/// Describing a large array takes as long as searching this many pieces, and should stall nobody.
constexpr std::size_t kJobsPerThread = 16;

/// Of human DNA.
constexpr Seconds kSecondsPerPosition{.host = 5e-9, .cpu = 6e-8, .popc = 1.5e-9, .tensor = 1.5e-9};

}  // namespace

PackedSequence FoundArray::sequence(const PieceBatch& batch, std::uint64_t most) const {
  const std::uint64_t origin = batch.pieces()[piece].region_start + chunk->origin;
  const std::uint64_t length = std::min(most, array.length());
  std::vector<Word> words(words_for(length));
  copy_positions(chunk->sequence.words(), array.start - origin, length, words, 0);
  return {std::move(words), length};
}

ArrayFinder::ArrayFinder(GpuPolicy& gpu, const ArraySettings& settings)
    : ArrayFinder(gpu, settings,
                  {[lag = settings.max_period] { return cuda::make_seed_search(lag); },
                   cuda::describer_maker(settings)}) {}

ArrayFinder::ArrayFinder(GpuPolicy& gpu, const ArraySettings& settings, GpuMakers makers)
    : settings_(settings),
      gpu_(gpu),
      makers_(std::move(makers)),
      seed_searches_(kGpuSeedSearches),
      describers_(SIZE_MAX),
      cutter_(settings.max_period) {}

Needs ArrayFinder::needs() const {
  return {.context = arrays::tile_context(settings_.max_period),
          .jobs_per_thread = kJobsPerThread,
          .has_slow_kernels = true};
}

std::uint64_t ArrayFinder::piece_length(std::string_view /*name*/, std::uint64_t /*region_length*/) const {
  return std::max<std::uint64_t>(is_for_gpu_ ? kGpuBatch.positions : kLeastPiece,
                                 std::bit_ceil(kPieceLags * settings_.max_period));
}

Cost ArrayFinder::cost(const Piece& piece) const {
  const std::uint64_t length = piece.own.length();
  const BatchSize& full = is_for_gpu_ ? kGpuBatch : kCpuBatch;
  return {.load = std::max(share(length, full.positions), share(1, full.pieces)),
          .bytes = words_for(length) * sizeof(Word),
          .seconds = kSecondsPerPosition * static_cast<double>(length)};
}

std::unique_ptr<Job> ArrayFinder::make_job(const PieceBatch& /*batch*/) {
  return std::make_unique<ArrayJob>(*this);
}

LendingPool<arrays::GpuSeedSearch>::Loan ArrayFinder::borrow_seed_search() {
  return seed_searches_.borrow([this] {
    // Making the first describer waits for every kernel, so it comes before any.
    describers_.borrow(makers_.describer);
    return makers_.seed_search();
  });
}

void ArrayJob::compute(const PieceBatch& batch) {
  if (batch.pieces().empty()) return;
  const Position max_lag = finder_.settings_.max_period;
  const auto with_cpu = [&] { return arrays::search_pieces(batch, max_lag, nullptr); };
  const auto with_gpu = [&](const cuda::Device& /*device*/) {
    if (max_lag > arrays::GpuSeedSearch::kMaxLag) return with_cpu();
    return arrays::search_pieces(batch, max_lag, finder_.borrow_seed_search().get());
  };
  searched_ = finder_.gpu_.run(with_gpu, with_cpu);
}

std::size_t ArrayJob::join(const PieceBatch& batch) {
  finder_.shared_parts_.catch_up();
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < searched_.size(); ++i) {
    const Piece& piece = batch.pieces()[i];
    auto& [sequence, chains] = searched_[i];
    for (arrays::Chunk& chunk : finder_.cutter_.add(std::move(sequence), std::move(chains), piece.is_last)) {
      bytes += chunk.sequence.words().size_bytes() + std::span(chunk.seeds).size_bytes();
      chunks_.push_back(std::move(chunk));
      pieces_.push_back(i);
    }
    finder_.held_.reset();
    if (!piece.is_last) finder_.held_ = {piece.record, piece.region_start + finder_.cutter_.settled()};
  }
  settled_ = std::min(batch.settled, finder_.held_.value_or(batch.settled));
  return bytes;
}

bool ArrayJob::hands_off() const { return !chunks_.empty() && finder_.gpu_.device() != nullptr; }

void ArrayJob::cut_chunks() {
  if (std::exchange(is_cut_, true)) return;
  for (arrays::Chunk& chunk : chunks_) parts_.add(chunk);
}

void ArrayJob::hand_off() {
  cut_chunks();
  const auto with_gpu = [this](const cuda::Device& /*device*/) {
    describer_ = finder_.describers_.borrow(finder_.makers_.describer);
    parts_.start(*describer_);
    return true;
  };
  finder_.gpu_.run(with_gpu, [] { return false; });
}

void ArrayJob::complete(const PieceBatch& batch) {
  cut_chunks();
  for (const auto& [part, described] : parts_.finish()) {
    const std::size_t piece = pieces_[part.chunk - chunks_.data()];
    const std::uint64_t origin = batch.pieces()[piece].region_start + part.chunk->origin + part.range.start;
    for (const arrays::Repeat& repeat : described.repeats)
      found_.push_back({piece, row_of(repeat, origin), part.chunk});
    too_short_ += described.too_short;
  }
  describer_.reset();
}

void ArrayJob::deliver(const PieceBatch& /*batch*/) { finder_.too_short_ += too_short_; }

}  // namespace dnaperiod
