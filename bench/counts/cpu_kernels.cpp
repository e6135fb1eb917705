// The CPU kernels on one core, on random DNA, for each instruction set.
#include <benchmark/benchmark.h>

#include <string>
#include <vector>

#include "bench/counts/random_batch.hpp"
#include "counts/cpu/histogram.hpp"
#include "counts/cpu/summaries.hpp"
#include "counts/cpu/tile_profile.hpp"
#include "simd/instruction_sets.hpp"

namespace dnaperiod::bench {
namespace {

constexpr std::size_t kLength = 1 << 20;

void time_kernel(benchmark::State& state, const std::string& kernel, const std::string& instruction_set) {
  cpu::use_instruction_set(instruction_set);
  Batch batch({});
  batch.add(kLength, 0, kLength);
  const Segment& segment = batch.segments().front();
  std::vector<Word> words(batch.words());
  fill_with_random_bases(words);
  cpu::Planes planes;
  planes.assign(words);

  cpu::HistogramScratch histogram;
  cpu::Scratch<std::uint8_t> picks;
  std::vector<std::uint32_t> matches(batch.lags());
  std::vector<TileMatch> tiles(batch.tiles());
  Summary summary{};
  cpu::profile_tiles(planes, segment, batch.settings().reach, picks, tiles);
  while (state.KeepRunning()) {
    if (kernel == "histogram") cpu::count_matches(planes, segment, histogram, matches);
    if (kernel == "tile_profile") cpu::profile_tiles(planes, segment, batch.settings().reach, picks, tiles);
    if (kernel == "summaries") cpu::summarise(planes, segment, tiles, batch.settings().min_equal, summary);
  }
  report_rate(state, kLength);
  cpu::use_instruction_set(cpu::instruction_sets().front());
}

const bool kRegistered = [] {
  for (const std::string& instruction_set : cpu::instruction_sets()) {
    for (const std::string kernel : {"histogram", "tile_profile", "summaries"}) {
      const std::string name = std::string("cpu/").append(kernel).append("/").append(instruction_set);
      benchmark::RegisterBenchmark(name.c_str(), time_kernel, kernel, instruction_set)
          ->Unit(benchmark::kMillisecond);
    }
  }
  return true;
}();

}  // namespace
}  // namespace dnaperiod::bench
