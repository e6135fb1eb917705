// The CUDA kernels on random DNA that is already on the device.
#include <benchmark/benchmark.h>

#include "bench/counts/random_batch.hpp"
#include "cuda/counts/stream_backend.hpp"

namespace dnaperiod::bench {
namespace {

using cuda::Kernels;
using Launch = void (*)(const cuda::DeviceBatch&, Kernels, cudaStream_t);

/// As many pieces of the engine's size as it has streams at most.
constexpr std::size_t kPieces = 32;
constexpr std::size_t kPieceLength = 1 << 23;

void launch_summaries(const cuda::DeviceBatch& batch, Kernels /*kernels*/, cudaStream_t stream) {
  cuda::launch_summaries(batch, stream);
}

void gpu(benchmark::State& state, Launch launch, Kernels kernels) {
  try {
    if (cuda::start().major < 8 && kernels == Kernels::kTensor)
      return state.SkipWithError("no 1-bit tensor cores");
  } catch (const cuda::Unavailable& reason) {
    return state.SkipWithError(reason.what());
  }
  Batch batch({});
  const KernelSettings& settings = batch.settings();
  const std::size_t context =
      words_for(settings.context_before() + kPieceLength + settings.context_after()) * kWordLength;
  for (std::size_t piece = 0; piece < kPieces; ++piece)
    batch.add(context, settings.context_before(), kPieceLength);
  cuda::StreamBackend backend(kernels);
  fill_with_random_bases(backend.stage(batch));
  backend.run(batch);

  const cuda::Stream stream = cuda::make_stream();
  while (state.KeepRunning()) {
    launch(backend.device_batch(), kernels, stream.get());
    cuda::check(cudaStreamSynchronize(stream.get()), "run the kernel");
  }
  report_rate(state, kPieces * kPieceLength);
}

void by_wall_clock(benchmark::internal::Benchmark* timed) {
  timed->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(gpu, histogram_tensor, cuda::launch_histogram, Kernels::kTensor)->Apply(by_wall_clock);
BENCHMARK_CAPTURE(gpu, histogram_popc, cuda::launch_histogram, Kernels::kPopc)->Apply(by_wall_clock);
BENCHMARK_CAPTURE(gpu, tile_profile_tensor, cuda::launch_tile_profile, Kernels::kTensor)
    ->Apply(by_wall_clock);
BENCHMARK_CAPTURE(gpu, tile_profile_popc, cuda::launch_tile_profile, Kernels::kPopc)->Apply(by_wall_clock);
BENCHMARK_CAPTURE(gpu, summaries, launch_summaries, Kernels::kPopc)->Apply(by_wall_clock);

}  // namespace
}  // namespace dnaperiod::bench
