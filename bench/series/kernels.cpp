// The numeric profile of a random walk, from values in memory to distances in memory.
#include <benchmark/benchmark.h>

#include <random>
#include <string>
#include <vector>

#include "pipeline/processors.hpp"
#include "series/series_profiler.hpp"
#include "simd/instruction_sets.hpp"

namespace dnaperiod::bench {
namespace {

constexpr std::uint32_t kWindow = 256;

void time_series(benchmark::State& state, BackendChoice choice, unsigned threads, std::size_t count) {
  std::mt19937_64 random(1);
  std::normal_distribution<> step;
  std::vector<double> values(count);
  for (std::size_t i = 1; i < count; ++i) values[i] = values[i - 1] + step(random);
  GpuPolicy gpu(choice, threads);
  series::SeriesProfiler profiler(gpu);
  while (state.KeepRunning()) profiler.compute(values, kWindow, [](double) {});
  state.counters["pairs"] = {series::count_pairs(count, kWindow),
                             benchmark::Counter::kIsIterationInvariantRate};
}

void on_cpu(benchmark::State& state, const std::string& instruction_set) {
  cpu::use_instruction_set(instruction_set);
  time_series(state, BackendChoice::kCpu, 1, 1 << 16);
  cpu::use_instruction_set(cpu::instruction_sets().front());
}

void on_gpu(benchmark::State& state) {
  try {
    cuda::start();
    time_series(state, BackendChoice::kCuda, usable_processors(), 1 << 20);
  } catch (const cuda::Unavailable& reason) {
    state.SkipWithError(reason.what());
  }
}

const bool kRegistered = [] {
  for (const std::string& name : cpu::instruction_sets())
    benchmark::RegisterBenchmark(("series/" + name).c_str(), on_cpu, name)->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("series/gpu", on_gpu)->UseRealTime()->Unit(benchmark::kMillisecond);
  return true;
}();

}  // namespace
}  // namespace dnaperiod::bench
