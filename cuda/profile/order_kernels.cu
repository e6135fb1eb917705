// The reduction and the selection. Distances are not negative, so their bits sort as they do, with NaN last,
// and the selection finds those bits a byte at a time, for all ranks at once.
#include <bit>
#include <cub/block/block_reduce.cuh>
#include <mutex>

#include "cuda/device_array.hpp"
#include "cuda/profile/profile_backends.hpp"

namespace dnaperiod::cuda {
namespace {

using profile::Extremes;
using Count = unsigned long long;

constexpr std::size_t kBlock = profile::OrderKernels::kBlock;
constexpr int kDigitBits = 8;
constexpr int kDigits = 1 << kDigitBits;
constexpr int kThreads = kDigits;

struct Merge {
  __device__ Extremes operator()(const Extremes& a, const Extremes& b) const { return a.merged(b); }
};

__global__ void __launch_bounds__(kThreads)
    reduce_blocks(const double* distances, std::size_t count, Extremes* blocks) {
  using Reduce = cub::BlockReduce<Extremes, kThreads>;
  __shared__ Reduce::TempStorage storage;
  const std::size_t end = min(count, (blockIdx.x + 1) * kBlock);
  Extremes own;
  for (std::size_t i = blockIdx.x * kBlock + threadIdx.x; i < end; i += kThreads) {
    own = own.merged(Extremes::of(distances[i], i));
  }
  const Extremes all = Reduce(storage).Reduce(own, Merge{});
  if (threadIdx.x == 0) blocks[blockIdx.x] = all;
}

/// For each rank, counts the digits at `shift` of the distances that agree with its `known` bits above that.
__global__ void __launch_bounds__(kThreads)
    count_digits(const double* distances, std::size_t count, const std::uint64_t* known, int shift,
                 Count* totals) {
  __shared__ unsigned counts[kDigits];
  counts[threadIdx.x] = 0;
  __syncthreads();
  const std::size_t end = min(count, (blockIdx.x + 1) * kBlock);
  for (std::size_t i = blockIdx.x * kBlock + threadIdx.x; i < end; i += kThreads) {
    const std::uint64_t digit = (std::bit_cast<std::uint64_t>(distances[i]) ^ known[blockIdx.y]) >> shift;
    if (digit < kDigits) atomicAdd(&counts[digit], 1);
  }
  __syncthreads();
  if (counts[threadIdx.x] != 0) atomicAdd(&totals[blockIdx.y * kDigits + threadIdx.x], counts[threadIdx.x]);
}

class CudaOrderKernels final : public profile::OrderKernels {
 public:
  std::vector<Extremes> reduce(std::span<const double> distances) override {
    const auto blocks = static_cast<unsigned>(ceil_div(distances.size(), kBlock));
    if (blocks == 0) return {};
    const std::scoped_lock lock(mutex_);
    cudaStream_t stream = stream_.get();
    distances_.upload(distances, stream);
    blocks_.reserve(blocks);
    reduce_blocks<<<blocks, kThreads, 0, stream>>>(distances_.get(), distances.size(), blocks_.get());
    return blocks_.download(blocks, stream);
  }

  std::vector<double> select(std::span<const double> distances,
                             std::span<const std::uint64_t> ranks) override {
    if (ranks.empty()) return {};
    const std::scoped_lock lock(mutex_);
    cudaStream_t stream = stream_.get();
    distances_.upload(distances, stream);
    const dim3 blocks(static_cast<unsigned>(ceil_div(distances.size(), kBlock)),
                      static_cast<unsigned>(ranks.size()));
    std::vector<std::uint64_t> known(ranks.size());
    std::vector<std::uint64_t> left(ranks.begin(), ranks.end());
    for (int shift = 64 - kDigitBits; shift >= 0; shift -= kDigitBits) {
      known_.upload(known, stream);
      totals_.fill(ranks.size() * kDigits, 0, stream);
      count_digits<<<blocks, kThreads, 0, stream>>>(distances_.get(), distances.size(), known_.get(), shift,
                                                    totals_.get());
      const std::vector<Count> totals = totals_.download(ranks.size() * kDigits, stream);
      for (std::size_t i = 0; i < ranks.size(); ++i) {
        const Count* counts = &totals[i * kDigits];
        std::uint64_t digit = 0;
        for (; digit + 1 < kDigits && counts[digit] <= left[i]; ++digit) left[i] -= counts[digit];
        known[i] |= digit << shift;
      }
    }
    std::vector<double> selected;
    selected.reserve(known.size());
    for (const std::uint64_t bits : known) selected.push_back(std::bit_cast<double>(bits));
    return selected;
  }

 private:
  std::mutex mutex_;
  Stream stream_ = make_stream();
  DeviceArray<double> distances_;
  DeviceArray<Extremes> blocks_;
  DeviceArray<std::uint64_t> known_;
  DeviceArray<Count> totals_;
};

}  // namespace

std::unique_ptr<profile::OrderKernels> make_order_kernels() { return std::make_unique<CudaOrderKernels>(); }

}  // namespace dnaperiod::cuda
