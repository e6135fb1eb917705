#include <algorithm>
#include <atomic>
#include <iterator>
#include <utility>
#include <vector>

#include "cuda/arrays/backends.hpp"
#include "cuda/arrays/packed_parts.hpp"
#include "cuda/device_array.hpp"

namespace dnaperiod::cuda {
namespace {

/// Freeing memory waits for every kernel, so the buffer starts at the size of a full batch.
constexpr std::size_t kUsualBytes = std::size_t{8} << 20;

/// More than a run has describers. Making a stream may wait for every kernel, so all are made at the start.
constexpr std::size_t kStreams = 64;

/// What all describers of a run share.
class Shared {
 public:
  Shared() {
    std::generate_n(std::back_inserter(spare_streams_), kStreams, [] { return make_stream(); });
    int processors = 0;
    check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0), "count the processors");
    // With half as many again as there can be warps, the one whose turn has come is nearly always free.
    count_ = processors * resident_parts() * 3 / 2;
    memory_.fill(count_ * Workspaces::kBytes, kUnusedByte, stream_.get());
    is_taken_.fill(count_ + 1, 0, stream_.get());
    // The first launch sets memory aside for the kernel's stacks, and waits for every other kernel to do so.
    launch_parts({}, 1, stream_.get());
    check(cudaGetLastError(), "load a kernel", true);
    check(cudaStreamSynchronize(stream_.get()), "clear device memory");
  }

  Workspaces workspaces() const { return {memory_.get(), is_taken_.get(), count_}; }

  /// For one thread at a time.
  Stream take_stream() {
    if (spare_streams_.empty()) return make_stream();
    Stream stream = std::move(spare_streams_.back());
    spare_streams_.pop_back();
    return stream;
  }

 private:
  Stream stream_ = make_stream();
  std::vector<Stream> spare_streams_;
  std::uint32_t count_;
  DeviceArray<std::byte> memory_;
  DeviceArray<std::uint32_t> is_taken_;
};

class CudaDescriber final : public arrays::GpuDescriber {
 public:
  CudaDescriber(const ArraySettings& settings, std::shared_ptr<Shared> shared)
      : settings_(settings), shared_(std::move(shared)) {}

  /// The kernel must not outlive the memory that it writes to.
  ~CudaDescriber() override {
    for (std::size_t i = 0; i < tasks_.size(); ++i) drop(i);
    cudaStreamSynchronize(stream_.get());
  }

  void start(std::span<const arrays::Part> parts) override {
    check(cudaStreamSynchronize(stream_.get()), "run a kernel");
    tasks_.clear();
    if (parts.empty()) return;
    PackedParts packed(parts);
    repeats_at_ = ceil_div(parts.size() * sizeof(PartResult), 8) * 8;
    output_.reserve(repeats_at_ + packed.repeat_bytes);
    std::fill_n(output_.host<PartResult>(0), parts.size(), PartResult{});
    std::byte* next = input_.reserve(std::max(kUsualBytes, std::span(packed.words).size_bytes() +
                                                               std::span(packed.seeds).size_bytes() +
                                                               std::span(packed.tasks).size_bytes()));
    const auto upload = [&]<typename T>(const std::vector<T>& values) {
      const std::size_t bytes = std::span(values).size_bytes();
      check(cudaMemcpyAsync(next, values.data(), bytes, cudaMemcpyHostToDevice, stream_.get()),
            "copy to the GPU");
      return reinterpret_cast<T*>(std::exchange(next, next + bytes));
    };
    launch_parts({settings_, shared_->workspaces(), upload(packed.words), upload(packed.seeds),
                  upload(packed.tasks), output_.device<PartResult>(0), output_.device(repeats_at_)},
                 static_cast<std::uint32_t>(parts.size()), stream_.get());
    tasks_ = std::move(packed.tasks);
    check(cudaGetLastError(), "launch a kernel");
  }

  bool has_reached(std::size_t part) const override {
    return std::atomic_ref(results()[part].is_reached).load(std::memory_order_relaxed) != 0;
  }

  std::optional<arrays::Described> take(std::size_t part) override {
    if (std::atomic_ref(results()[part].is_done).load(std::memory_order_acquire) != 0)
      return unpack(results()[part], output_.host(repeats_at_ + tasks_[part].room.first));
    drop(part);
    return std::nullopt;
  }

  bool is_busy() override {
    const cudaError_t status = cudaStreamQuery(stream_.get());
    if (status != cudaErrorNotReady) check(status, "run a kernel");
    return status == cudaErrorNotReady;
  }

 private:
  PartResult* results() const { return output_.host<PartResult>(0); }
  void drop(std::size_t part) const {
    std::atomic_ref(results()[part].is_dropped).store(1, std::memory_order_relaxed);
  }

  ArraySettings settings_;
  std::shared_ptr<Shared> shared_;
  Stream stream_ = shared_->take_stream();
  MappedBuffer output_;
  DeviceArray<std::byte> input_;
  std::vector<PartTask> tasks_;
  std::size_t repeats_at_ = 0;
};

}  // namespace

std::function<std::unique_ptr<arrays::GpuDescriber>()> describer_maker(const ArraySettings& settings) {
  return [settings, shared = std::shared_ptr<Shared>()]() mutable {
    if (!shared) shared = std::make_shared<Shared>();
    return std::make_unique<CudaDescriber>(settings, shared);
  };
}

}  // namespace dnaperiod::cuda
