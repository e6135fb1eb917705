#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "counts/lag_counts.hpp"
#include "counts/screen.hpp"
#include "periods/lag_sums.hpp"
#include "periods/period_call.hpp"
#include "periods/unit_choice.hpp"

namespace dnaperiod {

/// Turns a region's counts into its periods, as docs/method.md describes. It holds scratch memory, and serves
/// one thread at a time.
class PeriodCaller {
 public:
  /// The periods from `min_period` up of a region of `length` positions.
  PeriodCall call(const LagCounts& counts, const RepeatTiles& tiles, std::uint64_t length,
                  std::uint32_t min_period);
  PeriodCall call(const GaplessCounts& counts, const RepeatTiles& tiles, std::uint32_t min_period);

  /// The match rate less its local baseline, by lag; NaN where there are no pairs. It lives until the next
  /// use of this object.
  std::span<const float> excess(const LagCounts& counts);

 private:
  /// The call on the histogram that `all_` holds.
  PeriodCall call_on_sums(const RepeatTiles& tiles, std::uint64_t length, std::uint32_t min_period,
                          const Screen& screen);
  /// Explains the peaks up to `last_lag`, array by array.
  void find_arrays(Lag last_lag, const Screen& screen);
  /// Whether `peak` is a neighbour, a multiple or a side lobe of a known unit. What is left over after their
  /// combs have been taken out holds no side lobes.
  bool is_explained(const Peak& peak, bool is_left_over) const;

  LagSums all_;
  LagSums rest_;               ///< without the combs of the strong arrays found so far
  std::vector<Peak> peaks_;    ///< in order of lag
  std::vector<Peak> pending_;  ///< those that no array accounts for yet
  std::vector<Units> arrays_;
  std::vector<float> excess_;
};

}  // namespace dnaperiod
