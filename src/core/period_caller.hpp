#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/lag_counts.hpp"
#include "core/period_call.hpp"
#include "core/tile_votes.hpp"

namespace dnaperiod {

/// Turns a region's counts into its periods. It holds scratch memory, and serves one thread at a time.
class PeriodCaller {
 public:
  /// The periods from `min_period` up of a region of `length` positions.
  PeriodCall call(const LagCounts& counts, const TileVotes& votes, std::uint64_t length,
                  std::uint32_t min_period);

  /// The match rate less its local baseline, by lag; NaN where there are no pairs. It lives until the next
  /// use of this object.
  std::span<const float> excess(const LagCounts& counts);

 private:
  std::vector<double> rate_sums_;
  std::vector<float> excess_;
};

}  // namespace dnaperiod
