#pragma once

#include <cstdint>
#include <span>

#include "counts/backend.hpp"
#include "simd/planes.hpp"
#include "simd/scratch.hpp"

namespace dnaperiod::cpu {

struct HistogramScratch {
  Scratch<std::uint64_t> table;
  Scratch<std::uint64_t> counters;
};

/// Writes the segment's matches for lags 1 to segment.lags.
void count_matches(const Planes& planes, const Segment& segment, HistogramScratch& scratch,
                   std::span<std::uint32_t> matches);

}  // namespace dnaperiod::cpu
