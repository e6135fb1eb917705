#include "periods/hidden_peak.hpp"

#include <algorithm>

#include "periods/peak_family.hpp"
#include "periods/peak_votes.hpp"

namespace dnaperiod {
namespace {

/// Fewer votes at one lag are as likely to be chance as an array.
constexpr double kMinSummitVotes = 5;

/// A tile that votes has over half of its dinucleotides matched, so the histogram must show as much.
constexpr double kVoterArea = 0.5;

/// `lag` as a sharp peak over the baseline alone, since its flanks belong to another array.
Peak sharp_peak(const LagSums& sums, Lag lag) {
  const double baseline = sums.baseline(lag);
  const double excess = sums.rate({lag, lag}) - baseline;
  const auto area = static_cast<float>(excess > 0 ? excess / (1 - baseline) : 0);
  return {.lag = lag, .radius = 0, .area = area, .merit = area};
}

}  // namespace

std::optional<Peak> find_hidden_peak(const LagSums& sums, std::span<const Peak> units, Lag last_lag) {
  std::optional<Peak> hidden;
  double needed = kMinSummitVotes;
  for (Lag lag = 2; lag <= last_lag && needed <= sums.votes({lag, last_lag}); ++lag) {
    const double votes = sums.votes({lag, lag});
    if (votes < needed) continue;
    const Peak peak = sharp_peak(sums, lag);
    if (peak.area * sums.pairs({lag, lag}) < kVoterArea * votes * kTileLength || peak.area == 0) continue;
    const auto is_apart = [&](const Peak& unit) {
      return !are_neighbours(peak, unit) && stands_alone(sums, peak, unit);
    };
    if (std::ranges::all_of(units, is_apart)) {
      hidden = peak;
      needed = votes + 1;
    }
  }
  return hidden;
}

}  // namespace dnaperiod
