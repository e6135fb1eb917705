#include "pipeline/work.hpp"

#include <algorithm>
#include <utility>

#include "counts/cpu/pair_counter.hpp"

namespace dnaperiod {
namespace {

/// An entry, a segment, a copy and a row of a table, but for the name.
constexpr std::size_t kPieceBytes = 320;

void widen(std::span<const std::uint32_t> counts, std::vector<std::uint64_t>& by_lag) {
  by_lag.resize(counts.size() + 1);
  std::ranges::copy(counts, by_lag.begin() + 1);
}

}  // namespace

void Work::add(std::size_t input, const Piece& piece, const RegionCutter& cutter,
               std::shared_ptr<LongRegion> whole) {
  const auto [start, end] = piece.context;
  const std::size_t target = batch_.words() * kWordLength;
  cutter.visit(piece, [&](const auto& block, std::size_t from, std::size_t count, std::size_t at) {
    copies_.push_back({block.get(), from, count, target + at});
    if (!blocks_.empty() && blocks_.back() == block) return;
    blocks_.push_back(block);
    bytes_ += block->sequence.words().size_bytes() + block->fragments.size() * sizeof(Fragment);
  });
  batch_.add(end - start, piece.own.start - start, piece.own.end - piece.own.start);
  entries_.push_back({input, names_.size(), piece.name.size(), piece.region_start, piece.own, piece.is_last,
                      std::move(whole)});
  names_ += piece.name;
  own_positions_ += piece.own.end - piece.own.start;
  bytes_ += kPieceBytes + 2 * piece.name.size();
}

Delivery Work::run(Backends& backends, bool on_gpu, const HandlerFactory& make_handler) const {
  const FinishedBatch finished = backends.run(batch_, on_gpu, [this](std::span<Word> words) {
    for (const Copy& copy : copies_)
      copy_positions(copy.block->sequence.words(), copy.from, copy.count, words, copy.to);
  });

  std::vector<Delivery> deliveries;
  std::unique_ptr<RegionHandler> handler;
  const auto finish_handler = [&] {
    if (handler) deliveries.push_back(std::exchange(handler, nullptr)->finish());
  };
  cpu::PairCounter pair_counter;
  RegionCounts counts;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const Entry& entry = entries_[i];
    const Segment& segment = batch_.segments()[i];
    const std::uint32_t reach = batch_.settings().reach;
    widen(finished.counts.matches_of(segment), counts.lags.matches);
    const auto context = finished.words.subspan(segment.first_word, segment.context_words());
    widen(pair_counter.count(context, segment), counts.lags.pairs);
    counts.votes.reset(entry.whole ? reach : std::min(reach, segment.length));
    counts.votes.add(finished.counts.tiles_of(segment));
    counts.summary = finished.counts.summaries[i];

    const Region region{entry.input, std::string_view(names_).substr(entry.name_offset, entry.name_length),
                        entry.own};
    if (!handler) handler = make_handler();
    handler->add_piece(
        {region, entry.region_start, entry.is_last, segment, context, finished.counts.tiles_of(segment)});
    if (entry.whole) {
      finish_handler();
      entry.whole->add(region, entry.region_start, entry.is_last, counts, make_handler);
      // Whichever thread completes the region, its other pieces are in by the time that the last one's turn
      // comes.
      if (entry.is_last) deliveries.emplace_back([whole = entry.whole] { whole->deliver(); });
    } else {
      handler->add(region, counts);
    }
  }
  finish_handler();
  return [deliveries = std::move(deliveries)] {
    for (const Delivery& delivery : deliveries) delivery();
  };
}

}  // namespace dnaperiod
