#include "counts/summary.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace dnaperiod {

std::uint32_t equal_bases_for(double identity) {
  return static_cast<std::uint32_t>(std::ceil(identity * kTileLength));
}

void Summary::append(const Summary& next) {
  valid_bases += next.valid_bases;
  gc_bases += next.gc_bases;

  runs.longest = std::max({runs.longest, next.runs.longest, runs.trailing + next.runs.leading});
  if (runs.leading == tiles) runs.leading += next.runs.leading;
  runs.trailing = next.runs.trailing + (next.runs.trailing == next.tiles ? runs.trailing : 0);

  if (next.scored_tiles != 0) {
    if (scored_tiles == 0 || next.best.equal > best.equal) best = {next.best.equal, tiles + next.best.tile};
    if (scored_tiles == 0 || next.worst.equal < worst.equal) {
      worst = {next.worst.equal, tiles + next.worst.tile};
    }
  }

  tiles += next.tiles;
  scored_tiles += next.scored_tiles;
  for (std::size_t equal = 0; equal < identities.size(); ++equal) identities[equal] += next.identities[equal];
  median = kth_smallest(identities, median_rank(scored_tiles));
}

std::uint64_t Summary::repeat_tiles(std::uint32_t min_equal) const {
  return std::accumulate(identities.begin() + min_equal, identities.end(), std::uint64_t{0});
}

}  // namespace dnaperiod
