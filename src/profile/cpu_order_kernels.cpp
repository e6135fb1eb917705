#include "profile/cpu_order_kernels.hpp"

#include <algorithm>
#include <iterator>

namespace dnaperiod::cpu {

using profile::Extremes;

Extremes reduce_distances(std::span<const double> distances, std::size_t first, std::size_t end) {
  Extremes extremes;
  for (std::size_t i = first; i < end; ++i) extremes = extremes.merged(Extremes::of(distances[i], i));
  return extremes;
}

std::vector<Extremes> CpuOrderKernels::reduce(std::span<const double> distances) {
  std::vector<Extremes> blocks;
  for (std::size_t first = 0; first < distances.size(); first += kBlock) {
    blocks.push_back(reduce_distances(distances, first, std::min(distances.size(), first + kBlock)));
  }
  return blocks;
}

std::vector<double> CpuOrderKernels::select(std::span<const double> distances,
                                            std::span<const std::uint64_t> ranks) {
  std::vector<double> values;
  std::ranges::copy_if(distances, std::back_inserter(values), [](double value) { return value >= 0; });
  std::vector<double> selected;
  auto unsorted = values.begin();
  for (const std::uint64_t rank : ranks) {
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(rank);
    std::nth_element(unsorted, place, values.end());
    selected.push_back(*place);
    unsorted = place;
  }
  return selected;
}

}  // namespace dnaperiod::cpu
