#pragma once

#include <cstdint>
#include <optional>

#include "core/arrays/span_collector.hpp"
#include "core/arrays/tandem_array.hpp"
#include "core/period_caller.hpp"
#include "cpu/cpu_backend.hpp"
#include "cpu/pair_counter.hpp"

namespace dnaperiod::arrays {

/// Gives a candidate its period, its consensus and its exact ends. It holds scratch memory, and serves one
/// thread at a time.
class Describer {
 public:
  explicit Describer(const ArraySettings& settings) : settings_(settings) {}

  /// The array, counted from the region's start, unless the settings rule it out.
  std::optional<TandemArray> describe(const Candidate& candidate);

 private:
  /// Fills `counts_` and `votes_`.
  void count(const Candidate& candidate);

  ArraySettings settings_;
  cpu::CpuBackend backend_;
  cpu::PairCounter pair_counter_;
  LagCounts counts_;
  TileVotes votes_;
  PeriodCaller caller_;
};

/// Neighbours may both claim the few bases between them, and the first keeps those. This moves the start of
/// `array` up to the end of the one before, and returns whether what is left is still an array.
bool trim_to_follow(TandemArray& array, std::uint64_t previous_end, const ArraySettings& settings);

}  // namespace dnaperiod::arrays
