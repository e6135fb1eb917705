// The scan, reduction and selection kernels. Each makes one pass over one value for every 64 positions.
#include "counts/cpu/summaries.hpp"

#include <algorithm>

#include "counts/extreme_keys.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "counts/cpu/summaries.cpp"
#include <hwy/foreach_target.h>

#include "simd/bit_slices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dnaperiod::cpu::HWY_NAMESPACE {
namespace {

void scan_bases(const Planes& planes, const Segment& segment, Summary& summary) {
  Bits valid = hn::Zero(kBitsTag);
  Bits gc = valid;
  const std::size_t end = segment.start_word() + segment.own_words();
  for (std::size_t word = segment.start_word(); word < end; word += kVectorWords) {
    const auto own = hn::FirstN(kBitsTag, std::min(kVectorWords, end - word));
    const Bits strong =
        hn::Xor(hn::LoadU(kBitsTag, planes.high() + word), hn::LoadU(kBitsTag, planes.low() + word));
    valid = hn::Add(valid,
                    hn::IfThenElseZero(own, hn::PopulationCount(hn::LoadU(kBitsTag, planes.valid() + word))));
    gc = hn::Add(gc, hn::IfThenElseZero(own, hn::PopulationCount(strong)));
  }
  summary.valid_bases = hn::GetLane(hn::SumOfLanes(kBitsTag, valid));
  summary.gc_bases = hn::GetLane(hn::SumOfLanes(kBitsTag, gc));
}

RepeatRuns scan_runs(std::span<const TileMatch> tiles, std::int32_t min_equal) {
  RepeatRuns runs{};
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
    runs.trailing = tiles[tile].is_repeat(min_equal) ? runs.trailing + 1 : 0;
    runs.longest = std::max(runs.longest, runs.trailing);
    if (runs.trailing == tile + 1) runs.leading = runs.trailing;
  }
  return runs;
}

void reduce_extremes(std::span<const TileMatch> tiles, Summary& summary) {
  ExtremeKeys keys;
  for (std::uint32_t tile = 0; tile < tiles.size(); ++tile)
    keys = keys.merged(ExtremeKeys::of(tiles[tile], tile));
  summary.best = keys.best_tile();
  summary.worst = keys.worst_tile();
}

void select_median(std::span<const TileMatch> tiles, Summary& summary) {
  for (const TileMatch& tile : tiles) {
    summary.identities[tile.equal] += static_cast<std::uint64_t>(tile.scored());
    summary.scored_tiles += static_cast<std::uint64_t>(tile.scored());
  }
  summary.median = kth_smallest(summary.identities, median_rank(summary.scored_tiles));
}

void summarise_segment(const Planes& planes, const Segment& segment, std::span<const TileMatch> tiles,
                       std::uint32_t min_equal, Summary& summary) {
  summary = {};
  summary.tiles = tiles.size();
  scan_bases(planes, segment, summary);
  summary.runs = scan_runs(tiles, static_cast<std::int32_t>(min_equal));
  reduce_extremes(tiles, summary);
  select_median(tiles, summary);
}

}  // namespace
}  // namespace dnaperiod::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dnaperiod::cpu {

HWY_EXPORT(summarise_segment);

void summarise(const Planes& planes, const Segment& segment, std::span<const TileMatch> tiles,
               std::uint32_t min_equal, Summary& summary) {
  HWY_DYNAMIC_DISPATCH(summarise_segment)(planes, segment, tiles, min_equal, summary);
}

}  // namespace dnaperiod::cpu
#endif
