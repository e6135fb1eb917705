#include "series/series_profiler.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "cuda/series/series_backend.hpp"
#include "pipeline/ordered_pool.hpp"
#include "series/cpu_diagonal_search.hpp"
#include "simd/instruction_sets.hpp"

namespace dnaperiod::series {
namespace {

/// Pairs in a second: on an H100, and on the CPU for each of its comparisons.
constexpr double kGpuPairsPerSecond = 1.5e12;
constexpr double kPairsPerComparison = 0.008;

/// One core is through this many before threads have started, or the GPU has answered.
constexpr double kFewPairs = 4e6;

constexpr std::uint32_t kTaskWindows = 1 << 13;

/// A distance below this is rounding, and counts as 0, as it does in STUMPY.
constexpr double kLeastDistance = 1e-7;

std::vector<Key> search_on_cpu(const WindowArrays& windows, unsigned threads, const PairsDone& report) {
  std::vector<std::atomic<Key>> keys(windows.count);
  for (std::atomic<Key>& key : keys) key.store(kNoKey, std::memory_order_relaxed);
  const Tiling tiling(windows, cpu::kBandWidth);
  run_in_order(threads, [&](const Submit& submit) {
    for (const std::uint32_t band : tiling.bands) {
      for (std::uint32_t row = 0; row < windows.count - band; row += tiling.height) {
        const cpu::SeriesTile tile{row, std::min(tiling.height, windows.count - band - row), band};
        submit([&, tile]() -> Delivery {
          cpu::search_tile(windows, tile, keys);
          return [&report, tile] { report(double{cpu::kBandWidth} * tile.rows); };
        });
      }
    }
  });
  return {keys.begin(), keys.end()};
}

/// The first and the last of the windows of one kind are all it takes to find one outside an exclusion zone.
class FirstAndLast {
 public:
  void add(std::uint32_t window) {
    first_ = std::min(first_, window);
    last_ = window;
  }

  std::optional<std::uint32_t> apart_from(std::uint32_t window, std::uint32_t exclusion) const {
    if (first_ > last_) return std::nullopt;
    for (const std::uint32_t other : {first_, last_}) {
      if (std::max(window, other) - std::min(window, other) > exclusion) return other;
    }
    return std::nullopt;
  }

 private:
  std::uint32_t first_ = kMaxValues;
  std::uint32_t last_ = 0;
};

/// Two constant windows are at distance 0, and one is at the root of the length from any that varies.
void add_constant_windows(const WindowArrays& windows, Profile& profile) {
  FirstAndLast constant;
  FirstAndLast varying;
  for (std::uint32_t i = 0; i < windows.count; ++i) {
    if (windows.kind[i] != Kind::kMissing) (windows.kind[i] == Kind::kConstant ? constant : varying).add(i);
  }
  const double unlike = std::sqrt(windows.length);
  for (std::uint32_t i = 0; i < windows.count; ++i) {
    const auto offer = [&](const FirstAndLast& others, double distance) {
      const std::optional<std::uint32_t> other = others.apart_from(i, windows.exclusion());
      if (!other || profile.distances[i] <= distance) return;
      profile.distances[i] = distance;
      profile.neighbours[i] = *other;
    };
    if (windows.kind[i] == Kind::kConstant) offer(varying, unlike);
    if (windows.kind[i] != Kind::kMissing) offer(constant, windows.kind[i] == Kind::kConstant ? 0 : unlike);
  }
}

Profile measure(const WindowArrays& windows, std::span<const Key> keys, unsigned threads) {
  Profile profile{std::vector<double>(windows.count, NAN), std::vector<std::uint32_t>(windows.count)};
  const KeyFormat format(windows.count);
  const auto measure_from = [&](std::uint32_t first) -> Delivery {
    for (std::uint32_t i = first; i < std::min(windows.count, first + kTaskWindows); ++i) {
      if (keys[i] == kNoKey) continue;
      profile.neighbours[i] = format.index(keys[i]);
      const double distance = cpu::window_distance(windows, i, profile.neighbours[i]);
      profile.distances[i] = distance < kLeastDistance ? 0 : distance;
    }
    return [] {};
  };
  run_in_order(threads, [&](const Submit& submit) {
    for (std::uint32_t first = 0; first < windows.count; first += kTaskWindows)
      submit([&, first] { return measure_from(first); });
  });
  add_constant_windows(windows, profile);
  return profile;
}

}  // namespace

double count_pairs(std::size_t values, std::uint32_t window) {
  const auto windows = static_cast<double>(values < window ? 0 : values - window + 1);
  return windows * windows / 2;
}

Seconds seconds_for_pairs(double pairs) {
  return {.cpu = pairs / (kPairsPerComparison * cpu::comparisons_per_second()),
          .popc = pairs / kGpuPairsPerSecond,
          .tensor = pairs / kGpuPairsPerSecond};
}

Profile SeriesProfiler::compute(std::span<const double> values, std::uint32_t window,
                                const PairsDone& report) {
  const Windows prepared(values, window);
  const WindowArrays windows = prepared.arrays();
  const bool is_small = count_pairs(values.size(), window) < kFewPairs;
  const unsigned threads = is_small ? 1 : gpu_.threads();
  const auto with_gpu = [&](const cuda::Device&) {
    return gpu_searcher_.get(cuda::make_diagonal_searcher).search(windows, report);
  };
  const auto with_cpu = [&] { return search_on_cpu(windows, threads, report); };
  const std::vector<Key> keys = is_small && !gpu_.is_demanded() ? with_cpu() : gpu_.run(with_gpu, with_cpu);
  return measure(windows, keys, threads);
}

}  // namespace dnaperiod::series
