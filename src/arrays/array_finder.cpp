#include "arrays/array_finder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace dnaperiod {
namespace {

using arrays::Position;

/// Each piece is searched with a lag more before it, so it should be far longer than that.
constexpr std::uint64_t kLeastPiece = 1 << 20;
constexpr std::uint64_t kPieceLags = 8;

/// A batch of short regions is full at this many positions, or this many regions.
constexpr std::uint64_t kBatchPositions = 1 << 18;
constexpr std::uint64_t kBatchPieces = 2048;

/// Describing a large array takes as long as searching this many pieces, and should stall nobody.
constexpr std::size_t kJobsPerThread = 16;

/// What one core takes for each position of human DNA.
constexpr double kHostSeconds = 7e-8;

}  // namespace

PackedSequence FoundArray::sequence(const PieceBatch& batch, std::uint64_t most) const {
  const std::uint64_t origin = batch.pieces()[piece].region_start + chunk->origin;
  const std::uint64_t length = std::min(most, array.length());
  std::vector<Word> words(words_for(length));
  copy_positions(chunk->sequence.words(), array.start - origin, length, words, 0);
  return {std::move(words), length};
}

ArrayFinder::ArrayFinder(GpuPolicy& gpu, const ArraySettings& settings)
    : settings_(settings), gpu_(gpu), cutter_(settings.max_period) {}

Needs ArrayFinder::needs() const {
  constexpr std::uint64_t kContext = arrays::SeedSearch::kContext;
  return {.context = {settings_.max_period + kContext, kContext}, .jobs_per_thread = kJobsPerThread};
}

std::uint64_t ArrayFinder::piece_length(std::string_view /*name*/, std::uint64_t /*region_length*/) const {
  return std::max<std::uint64_t>(kLeastPiece, std::bit_ceil(kPieceLags * settings_.max_period));
}

Cost ArrayFinder::cost(const Piece& piece) const {
  const std::uint64_t length = piece.own.length();
  return {.load = std::max(share(length, kBatchPositions), share(1, kBatchPieces)),
          .bytes = words_for(length) * sizeof(Word),
          .seconds = {.host = kHostSeconds * static_cast<double>(length)}};
}

std::unique_ptr<Job> ArrayFinder::make_job(const PieceBatch& /*batch*/) {
  return std::make_unique<ArrayJob>(*this);
}

void ArrayJob::compute(const PieceBatch& batch) {
  if (batch.pieces().empty()) return;
  finder_.gpu_.device();  // none is used, but this throws if one was demanded and is not there
  const Context wanted = finder_.needs().context;
  arrays::SeedSearch search(finder_.settings_.max_period);
  std::vector<Word> buffer;
  for (std::size_t i = 0; i < batch.pieces().size(); ++i) {
    const Piece& piece = batch.pieces()[i];
    const Interval context = piece.within(wanted);
    const auto start = static_cast<Position>(piece.own.start - context.start);
    arrays::PieceChains chains =
        search.find(batch.read(i, context, buffer), static_cast<Position>(context.length()),
                    {start, start + static_cast<Position>(piece.own.length())});
    arrays::sort_by_territory(chains.seeds);
    std::vector<Word> own(words_for(piece.own.length()));
    batch.copy(i, piece.own, own);
    searched_.push_back({i, {std::move(own), piece.own.length()}, std::move(chains), {}});
  }
}

std::size_t ArrayJob::join(const PieceBatch& batch) {
  std::size_t bytes = 0;
  for (Searched& searched : searched_) {
    const Piece& piece = batch.pieces()[searched.piece];
    searched.chunks =
        finder_.cutter_.add(std::move(searched.sequence), std::move(searched.chains), piece.is_last);
    for (const arrays::Chunk& chunk : searched.chunks)
      bytes += chunk.sequence.words().size_bytes() + std::span(chunk.seeds).size_bytes();
    finder_.held_.reset();
    if (!piece.is_last) finder_.held_ = {piece.record, piece.region_start + finder_.cutter_.settled()};
  }
  settled_ = std::min(batch.settled, finder_.held_.value_or(batch.settled));
  return bytes;
}

void ArrayJob::complete(const PieceBatch& batch) {
  arrays::Describer describer(finder_.settings_);
  for (Searched& searched : searched_) {
    const std::uint64_t origin = batch.pieces()[searched.piece].region_start;
    for (arrays::Chunk& chunk : searched.chunks) {
      arrays::Described described = describer.describe(chunk);
      too_short_ += described.too_short;
      for (TandemArray& array : described.arrays) {
        array.start += origin;
        array.end += origin;
        found_.push_back({searched.piece, std::move(array), &chunk});
      }
    }
  }
}

void ArrayJob::deliver(const PieceBatch& /*batch*/) { finder_.too_short_ += too_short_; }

}  // namespace dnaperiod
