#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "sequence/packed_sequence.hpp"
#include "simd/planes.hpp"
#include "simd/scratch.hpp"
#include "spectrum/signal.hpp"

namespace dnaperiod::cpu {

struct SignalScratch {
  Planes planes;
  Scratch<std::uint64_t> rows;
};

/// Adds to `counts` the pairs of sites whose first lies among the first `length` positions of `words`. The
/// words go on for lags.last + 1 more positions, or to the region's end, past which their bits are zero.
void count_signal(std::span<const Word> words, std::size_t length, const spectrum::Signal& signal,
                  const spectrum::LagRange& lags, SignalScratch& scratch, spectrum::SignalCounts& counts);

}  // namespace dnaperiod::cpu
