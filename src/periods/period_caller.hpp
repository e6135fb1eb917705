#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "counts/lag_counts.hpp"
#include "periods/lag_sums.hpp"
#include "periods/peak.hpp"
#include "periods/period_call.hpp"
#include "periods/tile_votes.hpp"

namespace dnaperiod {

/// Turns a region's counts into its periods, as docs/method.md describes. It holds scratch memory, and serves
/// one thread at a time.
class PeriodCaller {
 public:
  /// The periods from `min_period` up of a region of `length` positions.
  PeriodCall call(const LagCounts& counts, const TileVotes& votes, std::uint64_t length,
                  std::uint32_t min_period);

  /// The match rate less its local baseline, by lag; NaN where there are no pairs. It lives until the next
  /// use of this object.
  std::span<const float> excess(const LagCounts& counts);

 private:
  /// The units of one array. A period of lag 0 stands for none.
  struct Family {
    Peak period;
    Lag monomer = 0;
  };

  /// Explains the peaks array by array, and returns the array that covers most of the region.
  Family best_family(Lag min_period, Lag last_lag);

  /// Adds the units of the array that makes the best pending peak. Returns none if that array is known.
  Family add_family(Lag min_period, Lag last_lag);

  /// The period of the array that makes the pending peak `top`.
  Peak period_of(const Peak& top) const;

  /// Whether `period` is a unit that has been found, or a plain multiple of one.
  bool is_known(const Peak& period) const;

  /// Drops the pending peaks that the array of `period`, whose units are `units`, leaves no room for.
  void settle(const Peak& period, std::span<const Peak> units);

  /// The lag under which a unit is reported.
  Lag reported_lag(const Peak& unit, Lag min_period) const;

  /// Appends the other units to the call's period, strongest first.
  void list_units(Lag min_period, TopPeriods& top_periods);

  LagSums sums_;
  std::vector<Peak> peaks_;    ///< in order of lag
  std::vector<Peak> pending_;  ///< those that no unit accounts for yet
  std::vector<Peak> units_;    ///< the periods and sub-units found so far
  std::vector<float> excess_;
};

}  // namespace dnaperiod
