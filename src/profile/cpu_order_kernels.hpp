#pragma once

#include "profile/order_kernels.hpp"

namespace dnaperiod::cpu {

/// The extremes of distances[first] to distances[end - 1].
profile::Extremes reduce_distances(std::span<const double> distances, std::size_t first, std::size_t end);

class CpuOrderKernels final : public profile::OrderKernels {
 public:
  std::vector<profile::Extremes> reduce(std::span<const double> distances) override;
  std::vector<double> select(std::span<const double> distances,
                             std::span<const std::uint64_t> ranks) override;
};

}  // namespace dnaperiod::cpu
