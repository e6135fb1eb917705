#include "profile/ranking.hpp"

#include <algorithm>
#include <cmath>

#include "cuda/profile/profile_backends.hpp"
#include "profile/cpu_order_kernels.hpp"

namespace dnaperiod::profile {
namespace {

/// Fewer values take the CPU less time than a few round trips to the GPU.
constexpr std::size_t kLeastGpuValues = 1 << 16;

constexpr std::size_t kBlock = OrderKernels::kBlock;

}  // namespace

template <typename Use>
auto Ranking::with_kernels(std::size_t values, const Use& use) {
  const auto with_cpu = [&] {
    cpu::CpuOrderKernels kernels;
    return use(kernels);
  };
  if (values < kLeastGpuValues) return with_cpu();
  return gpu_.run([&](const cuda::Device&) { return use(gpu_kernels_.get(cuda::make_order_kernels)); },
                  with_cpu);
}

Quantiles Ranking::quantiles(std::span<const double> values) {
  Quantiles result;
  result.windows = values.size();
  result.values.fill(NAN);
  result.scored = std::ranges::count_if(values, [](double value) { return value >= 0; });
  if (result.scored == 0) return result;
  std::array<std::uint64_t, kPercentiles.size()> ranks{};
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    ranks[i] = std::max<std::uint64_t>(1, ceil_div(kPercentiles[i] * result.scored, 100)) - 1;
  }
  std::ranges::copy(
      with_kernels(values.size(), [&](OrderKernels& kernels) { return kernels.select(values, ranks); }),
      result.values.begin());
  return result;
}

TopWindows Ranking::top(std::vector<double> distances, std::uint64_t count,
                        const std::function<Overlaps(std::uint64_t)>& overlaps) {
  std::vector<Extremes> blocks =
      with_kernels(distances.size(), [&](OrderKernels& kernels) { return kernels.reduce(distances); });
  const auto rule_out = [&](Range range) {
    range = range.within({0, std::ssize(distances)});
    if (range.size() == 0) return;
    std::fill_n(distances.begin() + range.first, range.size(), NAN);
    for (std::size_t block = range.first / kBlock; block < ceil_div(range.end, kBlock); ++block) {
      blocks[block] =
          cpu::reduce_distances(distances, block * kBlock, std::min(distances.size(), (block + 1) * kBlock));
    }
  };

  TopWindows top;
  while (top.discords.size() < count) {
    Extremes all;
    for (const Extremes& block : blocks) all = all.merged(block);
    if (all.empty()) break;
    const bool is_motif = top.motifs.size() == top.discords.size();
    const std::uint64_t window = (is_motif ? all.least : all.greatest).index;
    (is_motif ? top.motifs : top.discords).push_back(window);
    const Overlaps taken = overlaps(window);
    rule_out(taken.own);
    if (is_motif) rule_out(taken.of_match);
  }
  return top;
}

}  // namespace dnaperiod::profile
