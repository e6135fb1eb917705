#include "periods/faint_peak.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "periods/chance.hpp"
#include "periods/peak_search.hpp"
#include "periods/peak_votes.hpp"

namespace dnaperiod {
namespace {

/// The steps between neighbouring bands that are sampled. Their median is then good to about 8%, so a factor
/// under kClearScatter may be luck.
constexpr Lag kSteps = 256;
constexpr double kClearScatter = 1.25;

/// Indels smooth the scatter of single lags, but hardly that of bands this wide. A short reach gets narrower
/// ones, so as to hold this many.
constexpr Lag kBandWidth = 24;
constexpr Lag kMinBands = 128;

/// The median size of the difference of two standard normal variables.
constexpr double kMedianStep = 0.954;

/// Words and helices fade out by the first of these lags, and a faint period still shows at the last.
constexpr Band kFarLags{30, 150};

/// Up to here indels have moved few copies out of step. Two of them put a period of 4 on the comb of 2.
constexpr Band kNearLags{12, 30};

/// Such a comb has less than this area. The other multiples must have this share of the height of the peak's
/// own.
constexpr double kCombArea = 0.1;
constexpr double kCombShare = 0.5;

/// They must also have this share of the peak's area, for the far teeth of a short or noisy array are mere
/// chance.
constexpr double kLastingShare = 0.25;

/// The mean height, over its two neighbours, of the multiples of `unit` among `lags` that are none of
/// `other`.
double comb_height(const LagSums& sums, Band lags, Lag unit, Lag other = kFarLags.last + 1) {
  double height = 0;
  Lag teeth = 0;
  for (Lag lag = (lags.first / unit + 1) * unit; lag <= lags.last && lag < sums.max_lag(); lag += unit) {
    if (lag % other == 0) continue;
    height += sums.rate({lag, lag}) - (sums.rate({lag - 1, lag - 1}) + sums.rate({lag + 1, lag + 1})) / 2;
    ++teeth;
  }
  return height / std::max(1, teeth);
}

/// The factor by which copies beyond the reach may have widened chance; 1 unless that is clear. They do so at
/// every lag, unlike an array within the reach, and by no more than the root of their number.
double scatter_of(const LagSums& sums) {
  const double most = std::sqrt(sums.pairs({1, 1}) / sums.max_lag());
  if (most < kClearScatter) return 1;
  const Lag width = std::clamp(sums.max_lag() / kMinBands, 1, kBandWidth);
  const Lag starts = sums.max_lag() - 2 * width + 1;
  const double baseline = sums.rate({1, sums.max_lag()});
  if (starts < 1 || baseline <= 0 || baseline >= 1) return 1;
  std::array<double, kSteps> steps{};
  for (Lag i = 0; i < kSteps; ++i) {
    const Lag first = 1 + i * starts / kSteps;
    const Band here{first, first + width - 1};
    steps[i] = std::abs(sums.rate(here) - sums.rate(here.after(width))) /
               chance_deviation(baseline, std::max(1.0, sums.pairs(here)));
  }
  std::ranges::nth_element(steps, steps.begin() + kSteps / 2);
  const double scatter = steps[kSteps / 2] / kMedianStep;
  return scatter < kClearScatter ? 1 : std::min(scatter, most);
}

}  // namespace

bool is_scatter(const LagSums& sums, const Peak& peak, Lag last_lag) {
  // The teeth of a short period are themselves most of the scatter.
  const bool is_comb =
      peak.lag < kFarLags.first && recurs(sums, peak) &&
      (peak.area >= kCombArea || comb_height(sums, kFarLags, peak.lag) >= kCombShare * peak.area);
  if (is_comb || has_witnesses(sums, peak) || is_exact(sums, peak.lag)) return false;
  const double scatter = scatter_of(sums);
  return scatter > 1 && !stands_out(sums, peak.lag, peak.radius, scatter * search_sigmas(last_lag));
}

Lag comb_unit(const LagSums& sums, const Peak& peak) {
  if (peak.lag >= kFarLags.first || peak.area >= kCombArea || has_its_share(sums, peak)) return peak.lag;
  const double lasting = kLastingShare * peak.area;
  const double far_bar = std::max(lasting, kCombShare * comb_height(sums, kFarLags, peak.lag));
  for (Lag unit = 2; 2 * unit <= peak.lag; ++unit) {
    if (peak.lag % unit == 0 && comb_height(sums, kNearLags, unit, peak.lag) >= lasting &&
        comb_height(sums, kFarLags, unit, peak.lag) >= far_bar)
      return unit;
  }
  return peak.lag;
}

}  // namespace dnaperiod
