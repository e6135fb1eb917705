#include "counts/cpu/cpu_backend.hpp"

#include "counts/cpu/summaries.hpp"
#include "counts/cpu/tile_profile.hpp"

namespace dnaperiod::cpu {

std::span<Word> CpuBackend::stage(const Batch& batch) {
  staged_ = {words_.reserve(batch.words()), batch.words()};
  return staged_;
}

BatchCounts CpuBackend::run(const Batch& batch) {
  const std::span matches(matches_.reserve(batch.lags()), batch.lags());
  const std::span tiles(tiles_.reserve(batch.tiles()), batch.tiles());
  const std::span summaries(summaries_.reserve(batch.segments().size()), batch.segments().size());
  for (std::size_t i = 0; i < summaries.size(); ++i) {
    const Segment& segment = batch.segments()[i];
    const auto own_tiles = tiles.subspan(segment.first_tile, segment.tiles);
    planes_.assign(staged_.subspan(segment.first_word, segment.context_words()));
    count_matches(planes_, segment, histogram_, matches.subspan(segment.first_lag, segment.lags));
    profile_tiles(planes_, segment, batch.settings().reach, picks_, own_tiles);
    summarise(planes_, segment, own_tiles, batch.settings().min_equal, summaries[i]);
  }
  return {matches, tiles, summaries};
}

}  // namespace dnaperiod::cpu
