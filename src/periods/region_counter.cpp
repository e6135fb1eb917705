#include "periods/region_counter.hpp"

#include <algorithm>
#include <utility>

#include "counts/cpu/pair_counter.hpp"

namespace dnaperiod {
namespace {

/// About a row of a table, but for the name.
constexpr std::size_t kRowBytes = 200;

/// What a GPU saves a core for each lag of a short region, mostly by screening it. Over the first few lags,
/// that only makes up for handing the region over.
constexpr double kSecondsPerLag = 10e-9;
constexpr std::uint64_t kFewLags = 200;

void widen(std::span<const std::uint32_t> counts, std::vector<std::uint64_t>& by_lag) {
  by_lag.resize(counts.size() + 1);
  std::ranges::copy(counts, by_lag.begin() + 1);
}

void add_to(std::vector<std::uint64_t>& totals, const std::vector<std::uint64_t>& counts) {
  totals.resize(std::max(totals.size(), counts.size()));
  for (std::size_t lag = 0; lag < counts.size(); ++lag) totals[lag] += counts[lag];
}

}  // namespace

RegionCounter::RegionCounter(GpuPolicy& gpu, const KernelSettings& settings, std::size_t bytes_per_lag,
                             GpuBackends gpu_backends)
    : runner_(gpu, settings, std::move(gpu_backends)), bytes_per_lag_(bytes_per_lag) {}

Cost RegionCounter::cost(const Piece& piece) const {
  const std::uint64_t lags = std::min<std::uint64_t>(runner_.settings().max_lag, piece.region().length());
  const bool is_screened = runner_.settings().wants_screen && piece.is_whole() && lags > kFewLags;
  const double screening = is_screened ? kSecondsPerLag * static_cast<double>(lags - kFewLags) : 0;
  return {.load = std::max({share(piece.own.length(), limits_.positions), share(lags, limits_.lags),
                            share(1, limits_.segments)}),
          .bytes = piece.is_last ? kRowBytes + piece.name.size() + lags * bytes_per_lag_ : 0,
          .seconds = kernel_seconds(runner_.settings(), piece) + Seconds{.cpu = screening}};
}

RegionJob::RegionJob(RegionCounter& counter, const PieceBatch& batch) : runner_(counter.runner_) {
  if (!batch.is_part()) return;
  const Piece& piece = batch.pieces().front();
  if (piece.is_first()) counter.long_region_ = std::make_shared<RegionCounter::LongRegion>();
  long_region_ = piece.is_last ? std::move(counter.long_region_) : counter.long_region_;
  part_tiles_.clear(long_region_->counts.tiles.stride());
}

void RegionJob::compute(const PieceBatch& batch) {
  const Batch layout = runner_.lay_out(batch);
  const CountedBatch counted = runner_.run(layout, batch);
  cpu::PairCounter pair_counter;
  PeriodCaller caller;
  RegionCounts counts;
  for (std::size_t i = 0; i < batch.pieces().size(); ++i) {
    const Segment& segment = layout.segments()[i];
    const Piece& piece = batch.pieces()[i];
    const auto matches = counted.counts.matches_of(segment);
    const auto tiles = counted.counts.tiles_of(segment);
    counts.summary = counted.counts.summaries[i];
    const auto context = counted.words.subspan(segment.first_word, segment.context_words());
    counts.tiles.clear(part_tiles_.stride());
    counts.tiles.add((piece.own.start - piece.region_start) / kTileLength, tiles,
                     context.subspan(segment.start_word()));
    if (layout.settings().wants_screen && piece.is_whole() && counts.summary.valid_bases == segment.length) {
      counts.gapless = {matches, segment.length,
                        counted.counts.screens.empty() ? Screen{} : counted.counts.screens[i]};
    } else {
      counts.gapless.reset();
      widen(matches, counts.lags.matches);
      widen(pair_counter.count(context, segment), counts.lags.pairs);
    }
    take_tiles(tiles);
    if (!long_region_) take_region(piece, counts, caller);
  }
  if (!long_region_) return;
  part_ = counts.summary;
  part_tiles_ = std::move(counts.tiles);
  const std::scoped_lock lock(long_region_->mutex);
  add_to(long_region_->counts.lags.matches, counts.lags.matches);
  add_to(long_region_->counts.lags.pairs, counts.lags.pairs);
}

std::size_t RegionJob::join(const PieceBatch& batch) {
  if (!long_region_) return 0;
  RegionCounts& total = long_region_->counts;
  total.summary.append(part_);
  total.tiles.append(std::exchange(part_tiles_, {}));
  if (!batch.pieces().front().is_last) return 0;
  return 2 * std::span(total.lags.matches).size_bytes() + total.tiles.tiles().size_bytes();
}

void RegionJob::complete(const PieceBatch& batch) {
  PeriodCaller caller;
  take_region(batch.pieces().front(), std::exchange(long_region_->counts, {}), caller);
}

}  // namespace dnaperiod
