#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace dnaperiod {

inline constexpr std::uint32_t kDefaultMaxPeriod = 6000;
inline constexpr std::uint32_t kMaxPeriodLimit = 1'000'000;

/// The dinucleotide distance histogram of a region. Both vectors are indexed by lag; entry 0 is always zero.
struct LagCounts {
  std::vector<std::uint64_t> matches{0};
  std::vector<std::uint64_t> pairs{0};

  /// The longest lag counted: the smaller of the reach and the region's length less 2, or 0.
  std::size_t max_lag() const { return matches.size() - 1; }
};

}  // namespace dnaperiod
