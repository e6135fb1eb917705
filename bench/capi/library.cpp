// Times GetTopPeriods_cuda of each shared library that is named, on random DNA of 10 to 10^8 bases.
// Usage: bench_library [--benchmark_...] LIBRARY...
#include <benchmark/benchmark.h>
#include <dlfcn.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <random>
#include <vector>

namespace {

using GetTopPeriods = int (*)(unsigned char*, int, int*, int*, int);

/// What Tandem Repeats Finder passes at most.
constexpr int kMaxDistance = 2000;

void time_calls(benchmark::State& state, GetTopPeriods get_top_periods) {
  std::array<int, 256> codes{};
  codes['C'] = 1;
  codes['G'] = 2;
  codes['T'] = 3;
  std::minstd_rand random(1);
  std::vector<unsigned char> letters(state.range(0));
  for (unsigned char& letter : letters) letter = "ACGT"[random() >> 16 & 3];

  std::array<int, 5> top{};
  const auto call = [&] {
    const int status = get_top_periods(letters.data(), static_cast<int>(letters.size()), top.data(),
                                       codes.data(), kMaxDistance);
    if (status != 0) state.SkipWithError("the call failed");
  };
  call();
  while (state.KeepRunning()) call();
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  for (int i = 1; i < argc; ++i) {
    void* library = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
    void* function = library == nullptr ? nullptr : dlsym(library, "GetTopPeriods_cuda");
    if (function == nullptr) {
      std::fprintf(stderr, "%s\n", dlerror());
      return 1;
    }
    benchmark::RegisterBenchmark(std::filesystem::path(argv[i]).stem().c_str(), time_calls,
                                 reinterpret_cast<GetTopPeriods>(function))
        ->RangeMultiplier(10)
        ->Range(10, 100'000'000)
        ->UseRealTime()
        ->Unit(benchmark::kMicrosecond);
  }
  benchmark::RunSpecifiedBenchmarks();
}
