#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "counts/backend.hpp"
#include "counts/cpu/cpu_backend.hpp"
#include "counts/cpu/pair_counter.hpp"

namespace dnaperiod::testing {

struct Counts {
  LagCounts lags;
  std::vector<TileMatch> tiles;
};

/// The histogram and the tile profile of a whole sequence, by the CPU kernels.
inline Counts count(std::string_view letters, std::uint32_t reach) {
  Batch batch({.max_lag = reach, .reach = reach});
  batch.add(letters.size(), 0, letters.size());
  const PackedSequence sequence(letters);
  cpu::CpuBackend backend;
  std::ranges::copy(sequence.words(), backend.stage(batch).begin());
  const BatchCounts result = backend.run(batch);
  cpu::PairCounter pair_counter;
  const auto pairs = pair_counter.count(sequence.words(), batch.segments().front());

  Counts counts{.lags = {}, .tiles = {result.tiles.begin(), result.tiles.end()}};
  counts.lags.matches.insert(counts.lags.matches.end(), result.matches.begin(), result.matches.end());
  counts.lags.pairs.insert(counts.lags.pairs.end(), pairs.begin(), pairs.end());
  return counts;
}

}  // namespace dnaperiod::testing
