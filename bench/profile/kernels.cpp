// The all-pairs kernels of the DNA profile on random DNA: one core for each instruction set, and the GPU.
#include <benchmark/benchmark.h>

#include <memory>
#include <string>

#include "bench/counts/random_batch.hpp"
#include "cuda/profile/profile_backends.hpp"
#include "profile/cpu_window_search.hpp"
#include "simd/instruction_sets.hpp"

namespace dnaperiod::bench {
namespace {

constexpr std::uint64_t kLength = 3'000'000;

/// One batch of `profile -s 1 -p all`, with its copies to and from the GPU.
void time_search(benchmark::State& state, profile::WindowSearcher& searcher, std::uint64_t windows) {
  const auto window = static_cast<std::uint32_t>(state.range(0));
  std::vector<Word> words(words_for(kLength));
  fill_with_random_bases(words);
  const auto target = std::make_shared<profile::Target>();
  target->append(words, 0, kLength);
  const std::int64_t starts = kLength - window + 1;
  target->allow({0, starts});
  profile::WindowSearch search{target, window, {}, std::vector<Word>(windows * words_for(window))};
  for (std::uint64_t i = 0; i < windows; ++i) {
    const auto centre = static_cast<std::int64_t>(kLength / 3 + i);
    search.queries.push_back({centre, {0, centre}, {centre + 1, starts}});
    copy_positions(words, centre, window, std::span(search.bases).subspan(i * words_for(window)), 0);
  }
  searcher.search(search);
  while (state.KeepRunning()) searcher.search(search);
  state.counters["pairs"] = {static_cast<double>(windows * kLength),
                             benchmark::Counter::kIsIterationInvariantRate};
}

void on_cpu(benchmark::State& state, const std::string& instruction_set) {
  cpu::use_instruction_set(instruction_set);
  cpu::CpuWindowSearcher searcher;
  time_search(state, searcher, 256);
  cpu::use_instruction_set(cpu::instruction_sets().front());
}

void on_gpu(benchmark::State& state, cuda::Kernels kernels) {
  try {
    const bool is_tensor = kernels == cuda::Kernels::kTensor;
    if (cuda::start().major < 8 && is_tensor) return state.SkipWithError("no 1-bit tensor cores");
    time_search(state, *cuda::make_window_searcher(kernels), is_tensor ? 1 << 17 : 1 << 13);
  } catch (const cuda::Unavailable& reason) {
    state.SkipWithError(reason.what());
  }
}

void by_window(benchmark::internal::Benchmark* timed) {
  timed->ArgName("window")->Arg(64)->Arg(256)->UseRealTime()->Unit(benchmark::kMillisecond);
}

const bool kRegistered = [] {
  for (const std::string& name : cpu::instruction_sets())
    benchmark::RegisterBenchmark(("profile/" + name).c_str(), on_cpu, name)->Apply(by_window);
  benchmark::RegisterBenchmark("profile/gpu_tensor", on_gpu, cuda::Kernels::kTensor)->Apply(by_window);
  benchmark::RegisterBenchmark("profile/gpu_popc", on_gpu, cuda::Kernels::kPopc)->Apply(by_window);
  return true;
}();

}  // namespace
}  // namespace dnaperiod::bench
