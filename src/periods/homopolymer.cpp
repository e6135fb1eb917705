#include "periods/homopolymer.hpp"

#include <algorithm>

#include "periods/chance.hpp"
#include "periods/peak_search.hpp"

namespace dnaperiod {
namespace {

/// The match rate of four equally common bases.
constexpr double kEvenRate = 1.0 / 16;

/// Most dinucleotides match at each of the first few lags only where one base has a large majority.
constexpr double kPlateauRate = 0.5;
constexpr Lag kPlateauLags = 4;

/// Among fewer pairs, one base may have that majority by chance.
constexpr double kMinPairs = 32;

/// Even DNA of two letters matches at only a quarter of its pairs, so a change of composition cannot lift the
/// short lags this far over the long ones.
constexpr double kRunLift = 0.3;

/// Whether neither composition nor chance explains the rate of the short lags over that of the `far` ones.
bool is_lifted_by_run(const LagSums& sums, double plateau, double far) {
  return plateau > far + kRunLift &&
         plateau > rare_rate(std::max(far, kEvenRate), sums.pairs({1, 1}), search_sigmas(sums.max_lag()));
}

}  // namespace

double homopolymer_strength(const LagSums& sums) {
  if (sums.pairs({1, 1}) > 0 && sums.rate({1, sums.max_lag()}) == 1) return 1;
  if (sums.pairs({1, 1}) < kMinPairs) return 0;
  double plateau = 1;
  for (Lag lag = 1; lag <= std::min(kPlateauLags, sums.max_lag()); ++lag) {
    plateau = std::min(plateau, sums.rate({lag, lag}));
  }
  if (plateau >= kPlateauRate) return (plateau - kEvenRate) / (1 - kEvenRate);

  // A run inside other sequence raises the short lags over the long ones, and if it fills tiles, has their
  // votes.
  const double far = sums.rate({sums.max_lag() / 2, sums.max_lag()});
  const bool has_votes = 2 * sums.votes({1, 1}) > sums.all_votes();
  const bool is_run = has_votes ? plateau > far : is_lifted_by_run(sums, plateau, far);
  return is_run ? (plateau - far) / (1 - far) : 0;
}

}  // namespace dnaperiod
