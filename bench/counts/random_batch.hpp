#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <random>
#include <span>

#include "sequence/packed_sequence.hpp"

namespace dnaperiod::bench {

inline void fill_with_random_bases(std::span<Word> words) {
  std::mt19937_64 random(1);
  for (Word& word : words) word = {random(), random(), low_bits(kWordLength)};
}

inline void report_rate(benchmark::State& state, std::uint64_t bases_per_iteration) {
  state.counters["bases"] = {static_cast<double>(bases_per_iteration),
                             benchmark::Counter::kIsIterationInvariantRate};
}

}  // namespace dnaperiod::bench
