#include "core/homopolymer.hpp"

#include <algorithm>

namespace dnaperiod {
namespace {

/// The match rate of four equally common bases.
constexpr double kEvenRate = 1.0 / 16;

/// Most dinucleotides match at each of the first few lags only where one base has a large majority.
constexpr double kPlateauRate = 0.5;
constexpr Lag kPlateauLags = 4;

/// Among fewer pairs, one base may have that majority by chance.
constexpr double kMinPairs = 32;

}  // namespace

double homopolymer_strength(const LagSums& sums) {
  if (sums.pairs({1, 1}) > 0 && sums.rate({1, sums.max_lag()}) == 1) return 1;
  if (sums.pairs({1, 1}) < kMinPairs) return 0;
  double plateau = 1;
  for (Lag lag = 1; lag <= std::min(kPlateauLags, sums.max_lag()); ++lag) {
    plateau = std::min(plateau, sums.rate({lag, lag}));
  }
  if (plateau >= kPlateauRate) return (plateau - kEvenRate) / (1 - kEvenRate);

  // A run inside other sequence shows in the votes, and raises the short lags over the long ones.
  if (2 * sums.votes({1, 1}) <= sums.all_votes()) return 0;
  const double far = sums.rate({sums.max_lag() / 2, sums.max_lag()});
  return plateau > far ? (plateau - far) / (1 - far) : 0;
}

}  // namespace dnaperiod
