#include "arrays/array_finder.hpp"

#include <algorithm>
#include <utility>

#include "arrays/describer.hpp"

namespace dnaperiod {
namespace {

using arrays::Position;

/// A batch of short regions is full at this many positions, or this many regions.
constexpr std::uint64_t kBatchPositions = 1 << 18;
constexpr std::uint64_t kBatchPieces = 2048;

/// Describing a large array takes as long as searching this many pieces, and should stall nobody.
constexpr std::size_t kJobsPerThread = 16;

/// What the search and the alignments take of one core, for each position of human DNA.
constexpr double kHostSeconds = 2e-7;

}  // namespace

PackedSequence FoundArray::sequence(const PieceBatch& batch, std::uint64_t most) const {
  const std::uint64_t origin = batch.pieces()[piece].region_start + candidate->origin;
  const std::uint64_t length = std::min(most, array.length());
  std::vector<Word> words(words_for(length));
  copy_positions(candidate->sequence.words(), array.start - origin, length, words, 0);
  return {std::move(words), length};
}

ArrayFinder::ArrayFinder(GpuPolicy& gpu, const ArraySettings& settings)
    : settings_(settings), grid_(settings), runner_(gpu, grid_.kernels), collector_(settings) {}

Needs ArrayFinder::needs() const {
  const auto context = static_cast<std::uint64_t>(grid_.context);
  return {.context = {context, context + 1}, .jobs_per_thread = kJobsPerThread};
}

Cost ArrayFinder::cost(const Piece& piece) const {
  const std::uint64_t length = piece.own.length();
  return {.load = std::max(share(length, kBatchPositions), share(1, kBatchPieces)),
          .bytes = words_for(length) * sizeof(Word),
          .seconds = kernel_seconds(grid_.kernels, piece) +
                     Seconds{.host = kHostSeconds * static_cast<double>(length)}};
}

std::unique_ptr<Job> ArrayFinder::make_job(const PieceBatch& /*batch*/) {
  return std::make_unique<ArrayJob>(*this);
}

void ArrayJob::compute(const PieceBatch& batch) {
  const auto is_too_short = [this](const Piece& piece) {
    return piece.is_whole() && piece.own.length() < finder_.settings_.min_length;
  };
  if (std::ranges::all_of(batch.pieces(), is_too_short)) return;
  const Batch layout = finder_.runner_.lay_out(batch);
  std::vector<TileMatch> tiles;
  {
    // The search takes far longer than the kernels, so their back end goes back first.
    const CountedBatch counted = finder_.runner_.run(layout, batch);
    tiles.assign(counted.counts.tiles.begin(), counted.counts.tiles.end());
  }
  const Context wanted = finder_.needs().context;
  std::vector<Word> words;
  for (std::size_t i = 0; i < batch.pieces().size(); ++i) {
    const Piece& piece = batch.pieces()[i];
    if (is_too_short(piece)) continue;
    const Segment& segment = layout.segments()[i];
    const Interval context = piece.within(wanted);
    const auto start = static_cast<Position>(piece.own.start - context.start);
    Searched& searched = searched_.emplace_back();
    searched.piece = i;
    searched.result =
        arrays::search_piece(batch.read(i, context, words), static_cast<Position>(context.length()),
                             {start, start + segment.length},
                             std::span(tiles).subspan(segment.first_tile, segment.tiles), finder_.settings_);
  }
}

std::size_t ArrayJob::join(const PieceBatch& batch) {
  std::size_t bytes = 0;
  for (Searched& searched : searched_) {
    const Piece& piece = batch.pieces()[searched.piece];
    searched.candidates = finder_.collector_.add(std::move(searched.result), piece.is_last);
    for (const arrays::Candidate& candidate : searched.candidates)
      bytes += candidate.sequence.words().size_bytes();
    finder_.held_.reset();
    if (!piece.is_last) finder_.held_ = {piece.record, piece.region_start + finder_.collector_.settled()};
  }
  settled_ = std::min(batch.settled, finder_.held_.value_or(batch.settled));
  return bytes;
}

void ArrayJob::complete(const PieceBatch& /*batch*/) {
  arrays::Describer describer(finder_.settings_);
  for (Searched& searched : searched_) {
    for (const arrays::Candidate& candidate : searched.candidates) {
      std::vector<TandemArray> described;
      describer.describe(candidate, described);
      for (TandemArray& array : described)
        searched.described.push_back({searched.piece, std::move(array), &candidate});
    }
  }
}

void ArrayJob::deliver(const PieceBatch& batch) {
  for (Searched& searched : searched_) {
    const Piece& piece = batch.pieces()[searched.piece];
    if (piece.is_first()) finder_.delivered_end_ = 0;
    for (FoundArray& found : searched.described) {
      if (!arrays::trim_to_follow(found.array, finder_.delivered_end_, finder_.settings_)) continue;
      finder_.delivered_end_ = found.array.end;
      found.array.start += piece.region_start;
      found.array.end += piece.region_start;
      found_.push_back(std::move(found));
    }
  }
}

}  // namespace dnaperiod
