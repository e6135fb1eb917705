#include "cuda/counts/stream_backend.hpp"

#include <algorithm>
#include <utility>

namespace dnaperiod::cuda {

StreamBackend::StreamBackend(Kernels kernels, bool is_urgent)
    : kernels_(kernels), stream_(make_stream(is_urgent)) {
  // Freeing memory waits for every kernel, so beside slow ones the buffer starts at the size of a full batch.
  if (is_urgent) buffer_.reserve(std::size_t{4} << 20);
}

std::span<Word> StreamBackend::stage(const Batch& batch) {
  std::size_t used = 0;
  const auto place = [&used](std::size_t bytes) {
    constexpr std::size_t kAlignment = 256;
    return std::exchange(used, used + ceil_div(bytes, kAlignment) * kAlignment);
  };
  const std::size_t segments = batch.segments().size();
  layout_ = {.segments = place(segments * sizeof(Segment)),
             .histogram_items = place(segments * sizeof(std::uint32_t)),
             .profile_items = place(segments * sizeof(std::uint32_t)),
             .words = place(batch.words() * sizeof(Word)),
             .matches = place(batch.lags() * sizeof(std::uint32_t)),
             .tiles = place(batch.tiles() * sizeof(TileMatch)),
             .summaries = place(segments * sizeof(Summary)),
             .screens = place(segments * sizeof(Screen)),
             .end = used};
  buffer_.reserve(layout_.end);

  std::ranges::copy(batch.segments(), buffer_.host<Segment>(layout_.segments));
  device_batch_ = {.settings = batch.settings(),
                   .segment_count = static_cast<std::uint32_t>(segments),
                   .segments = buffer_.device<Segment>(layout_.segments),
                   .words = buffer_.device<Word>(layout_.words),
                   .histogram_items = list_items(batch, layout_.histogram_items, histogram_items),
                   .profile_items = list_items(batch, layout_.profile_items, profile_items),
                   .matches = buffer_.device<std::uint32_t>(layout_.matches),
                   .tiles = buffer_.device<TileMatch>(layout_.tiles),
                   .summaries = buffer_.device<Summary>(layout_.summaries),
                   .screens = buffer_.device<Screen>(layout_.screens)};
  return {buffer_.host<Word>(layout_.words), batch.words()};
}

Items StreamBackend::list_items(const Batch& batch, std::size_t offset,
                                std::uint32_t (*items_of)(const Segment&)) const {
  auto* first = buffer_.host<std::uint32_t>(offset);
  std::uint32_t count = 0;
  for (const Segment& segment : batch.segments()) *first++ = std::exchange(count, count + items_of(segment));
  return {buffer_.device<std::uint32_t>(offset), count};
}

BatchCounts StreamBackend::run(const Batch& batch) {
  if (batch.segments().empty()) return {};
  cudaStream_t stream = stream_.get();
  const std::size_t results = layout_.matches;
  check(cudaMemcpyAsync(buffer_.device(0), buffer_.host(0), results, cudaMemcpyHostToDevice, stream),
        "copy to the GPU");
  check(cudaMemsetAsync(buffer_.device(results), 0, layout_.end - results, stream), "clear the counts");
  launch_histogram(device_batch_, kernels_, stream);
  launch_tile_profile(device_batch_, kernels_, stream);
  launch_summaries(device_batch_, stream);
  launch_screen(device_batch_, stream);
  check(cudaGetLastError(), "launch the kernels");
  check(cudaMemcpyAsync(buffer_.host(results), buffer_.device(results), layout_.end - results,
                        cudaMemcpyDeviceToHost, stream),
        "copy from the GPU");
  check(cudaEventRecord(done_.get(), stream), "record an event");
  check(cudaEventSynchronize(done_.get()), "run the kernels");
  return {{buffer_.host<std::uint32_t>(layout_.matches), batch.lags()},
          {buffer_.host<TileMatch>(layout_.tiles), batch.tiles()},
          {buffer_.host<Summary>(layout_.summaries), batch.segments().size()},
          {buffer_.host<Screen>(layout_.screens), batch.segments().size()}};
}

std::unique_ptr<Backend> make_backend(Kernels kernels) { return std::make_unique<StreamBackend>(kernels); }

std::unique_ptr<Backend> make_urgent_backend(Kernels kernels) {
  return std::make_unique<StreamBackend>(kernels, true);
}

}  // namespace dnaperiod::cuda
