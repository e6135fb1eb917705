// GetTopPeriods_cuda and has_actual_gpu. Their callers hold a whole sequence in memory, and want either
// millions of tiny calls or one huge one, so this packs on the workers, and goes to the kernels with no
// records or regions.
#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "capi/byte_codes.hpp"
#include "counts/cpu/cpu_backend.hpp"
#include "counts/kernel_runner.hpp"
#include "dnaperiod.h"
#include "periods/classic_ranking.hpp"
#include "pipeline/ordered_pool.hpp"
#include "pipeline/processors.hpp"

namespace dnaperiod {
namespace {

using Bytes = std::span<const unsigned char>;

constexpr KernelSettings kSettings{.max_lag = kClassicMaxLag, .reach = 0};

/// One core takes about 0.1 ms over this many bases, which is what a trip to the GPU costs.
constexpr std::size_t kLongInput = 8192;

/// A piece shorter than this would not pay for its thread.
constexpr std::size_t kMinPiece = std::size_t{1} << 18;

/// Packing is most of the work on the way to the GPU, so pieces are small enough for every core to get some.
constexpr std::size_t kMaxPiece = std::size_t{1} << 21;

struct Shared {
  GpuPolicy gpu{BackendChoice::kAuto, usable_processors()};
  KernelRunner runner{gpu, kSettings};

  Shared() {
    gpu.start(true);
    gpu.await();
  }
};

/// Streams and buffers are kept from call to call. They are never destroyed: at exit, CUDA may be gone before
/// them.
Shared& shared() {
  static auto* const instance = new Shared;
  return *instance;
}

void count_short(Bytes bytes, const ByteCodes& codes, std::vector<std::uint64_t>& matches) {
  thread_local cpu::CpuBackend backend;
  Batch batch(kSettings);
  batch.add(bytes.size(), 0, bytes.size());
  codes.pack(bytes, backend.stage(batch));
  std::ranges::copy(backend.run(batch).matches, matches.begin() + 1);
}

void count_long(Bytes bytes, const ByteCodes& codes, std::vector<std::uint64_t>& matches) {
  const unsigned threads = shared().gpu.threads();
  KernelRunner& runner = shared().runner;
  const std::size_t limit = runner.limits(shared().gpu.device()).positions;
  const std::size_t for_each_thread = std::max(bytes.size() / threads, kMinPiece);
  const std::size_t piece = words_for(std::min({limit, kMaxPiece, for_each_thread})) * kWordLength;

  const auto count_from = [&](std::size_t start) -> Delivery {
    const Bytes ahead = bytes.subspan(start);
    const Bytes context = ahead.first(std::min(ahead.size(), piece + kSettings.context_after()));
    Batch batch(kSettings);
    batch.add(context.size(), 0, std::min(piece, context.size()));
    const CountedBatch counted =
        runner.run(batch, [&](std::span<Word> words) { codes.pack(context, words); });
    return [&matches, counts = std::vector(counted.counts.matches.begin(), counted.counts.matches.end())] {
      for (std::size_t i = 0; i < counts.size(); ++i) matches[i + 1] += counts[i];
    };
  };
  run_in_order(bytes.size() > piece ? threads : 1, [&](const Submit& submit) {
    for (std::size_t start = 0; start < bytes.size(); start += piece)
      submit([&, start] { return count_from(start); });
  });
}

TopPeriods top_periods(Bytes bytes, const ByteCodes& codes, int max_distance) {
  if (bytes.size() < 3 || max_distance < 1) return {};
  std::vector<std::uint64_t> matches(std::min<std::size_t>(kClassicMaxLag, bytes.size() - 2) + 1);
  (bytes.size() < kLongInput ? count_short : count_long)(bytes, codes, matches);
  return classic_ranking(matches, bytes.size(), 1, max_distance);
}

}  // namespace
}  // namespace dnaperiod

// NOLINTNEXTLINE(readability-non-const-parameter): callers declare it with this signature
int GetTopPeriods_cuda(unsigned char* pattern, int length, int* toparray, int Index[256], int MAXDISTANCE) {
  if (pattern == nullptr || toparray == nullptr || Index == nullptr || length < 0) return 1;
  try {
    const dnaperiod::ByteCodes codes(std::span<const int, 256>(Index, 256));
    const dnaperiod::Bytes bytes(pattern, static_cast<std::size_t>(length));
    std::ranges::copy(dnaperiod::top_periods(bytes, codes, MAXDISTANCE), toparray);
    return 0;
  } catch (...) {
    return 1;
  }
}

int has_actual_gpu(void) {
  static const int answer = [] {
    try {
      dnaperiod::cuda::start();
      return 1;
    } catch (...) {
      return 0;
    }
  }();
  return answer;
}
