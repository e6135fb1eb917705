#include <algorithm>

#include "cuda/arrays/backends.hpp"
#include "cuda/arrays/kernels.hpp"
#include "cuda/device_array.hpp"

namespace dnaperiod::cuda {
namespace {

using arrays::Chain;
using arrays::Position;
using arrays::Tile;

/// One for each tile of a full batch.
constexpr std::size_t kWarps = 64;
/// Human DNA has about a sixth of so many in a full batch.
constexpr std::uint32_t kMostChains = 1 << 19;
/// Freeing memory waits for every kernel, so the buffers start at the size of a full batch.
constexpr std::size_t kUsualBytes = std::size_t{4600} << 10;

class CudaSeedSearch final : public arrays::GpuSeedSearch {
 public:
  explicit CudaSeedSearch(Position max_lag)
      : max_lag_(static_cast<std::int32_t>(max_lag)),
        scratch_bytes_(seed_scratch_bytes(max_lag_, words_for(kTileLength + max_lag + 2 * Tile::kContext))) {
    scratch_.fill(kWarps * scratch_bytes_, kUnusedByte, stream_.get());
    chains_.fill(kMostChains, kUnusedByte, stream_.get());
  }

  std::vector<std::optional<std::vector<Chain>>> find(std::span<const Tile> tiles,
                                                      const Fill& fill) override {
    std::size_t words = 0;
    for (const Tile& tile : tiles) words += words_for(tile.length);
    const std::size_t tasks_at = words * sizeof(Word);
    const std::size_t shares_at = tasks_at + tiles.size() * sizeof(TileTask);
    const std::size_t share_bytes = (tiles.size() + 1) * sizeof(Share);
    buffer_.reserve(std::max(kUsualBytes, shares_at + share_bytes));
    std::uint32_t first_word = 0;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      const auto [length, own] = tiles[i];
      const auto count = static_cast<std::uint32_t>(words_for(length));
      fill(i, {buffer_.host<Word>(0) + first_word, count});
      buffer_.host<TileTask>(tasks_at)[i] = {
          {first_word, count, static_cast<std::int32_t>(own.start), static_cast<std::int32_t>(own.end)},
          static_cast<std::int32_t>(length)};
      first_word += count;
    }
    const std::span shares(buffer_.host<Share>(shares_at), tiles.size() + 1);
    shares.back() = {};

    check(cudaMemcpyAsync(buffer_.device(0), buffer_.host(0), shares_at + share_bytes, cudaMemcpyHostToDevice,
                          stream_.get()),
          "copy to the GPU");
    launch_seeds({max_lag_, buffer_.device<Word>(0), buffer_.device<TileTask>(tasks_at),
                  static_cast<std::uint32_t>(tiles.size()), scratch_.get(), scratch_bytes_, chains_.get(),
                  kMostChains, buffer_.device<Share>(shares_at)},
                 static_cast<unsigned>(std::min(kWarps, tiles.size())), stream_.get());
    check(cudaGetLastError(), "launch a kernel");
    download(shares.data(), buffer_.device(shares_at), share_bytes);
    return read_chains({shares.begin(), shares.end()});
  }

 private:
  std::vector<std::optional<std::vector<Chain>>> read_chains(std::vector<Share> shares) {
    const std::size_t bytes = std::min(shares.back().count, kMostChains) * sizeof(PackedChain);
    shares.pop_back();
    buffer_.reserve(bytes);
    download(buffer_.host(0), chains_.get(), bytes);
    std::vector<std::optional<std::vector<Chain>>> found(shares.size());
    for (std::size_t i = 0; i < shares.size(); ++i) {
      if (shares[i].count == kLeftOut) continue;
      std::ranges::transform(std::span(buffer_.host<PackedChain>(0) + shares[i].first, shares[i].count),
                             found[i].emplace(shares[i].count).begin(), unpack<Chain>);
    }
    return found;
  }

  /// The thread sleeps meanwhile, since the other workers have use for its core.
  void download(void* to, const void* from, std::size_t bytes) {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream_.get()), "copy from the GPU");
    check(cudaEventRecord(done_.get(), stream_.get()), "record an event");
    check(cudaEventSynchronize(done_.get()), "run the kernels");
  }

  std::int32_t max_lag_;
  std::size_t scratch_bytes_;
  Stream stream_ = make_stream(true);
  Event done_ = make_event(cudaEventBlockingSync | cudaEventDisableTiming);
  MirroredBuffer buffer_;
  DeviceArray<std::byte> scratch_;
  DeviceArray<PackedChain> chains_;
};

}  // namespace

std::unique_ptr<arrays::GpuSeedSearch> make_seed_search(Position max_lag) {
  return std::make_unique<CudaSeedSearch>(max_lag);
}

}  // namespace dnaperiod::cuda
