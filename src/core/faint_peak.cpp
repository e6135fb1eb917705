#include "core/faint_peak.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/chance.hpp"
#include "core/peak_search.hpp"
#include "core/peak_votes.hpp"

namespace dnaperiod {
namespace {

/// The steps between neighbouring lags that are sampled. Their median is then good to about 8%, so a factor
/// under kClearScatter may be luck.
constexpr Lag kSteps = 256;
constexpr double kClearScatter = 1.25;

/// The median size of the difference of two standard normal variables.
constexpr double kMedianStep = 0.954;

/// Words and helices fade out by the first of these lags, and a faint period still shows at the last.
constexpr Band kFarLags{30, 150};

/// Such a comb has less than this area. The other multiples must have this share of the height of the peak's
/// own.
constexpr double kCombArea = 0.1;
constexpr double kCombShare = 0.5;

/// The mean height, over its two neighbours, of the far multiples of `unit` that are none of `other`.
double comb_height(const LagSums& sums, Lag unit, Lag other) {
  double height = 0;
  Lag teeth = 0;
  for (Lag lag = (kFarLags.first / unit + 1) * unit; lag <= kFarLags.last && lag < sums.max_lag();
       lag += unit) {
    if (lag % other == 0) continue;
    height += sums.rate({lag, lag}) - (sums.rate({lag - 1, lag - 1}) + sums.rate({lag + 1, lag + 1})) / 2;
    ++teeth;
  }
  return height / std::max(1, teeth);
}

/// The factor by which the rates around `lag` scatter more than chance would make them; 1 unless that is
/// clear.
double scatter_near(const LagSums& sums, Lag lag) {
  const Lag first = std::max(1, std::min(lag - kSteps / 2, sums.max_lag() - kSteps));
  const Lag count = std::min(kSteps, sums.max_lag() - first);
  const double baseline = sums.baseline(lag);
  if (count < 1 || baseline <= 0 || baseline >= 1) return 1;
  std::array<double, kSteps> steps{};
  for (Lag i = 0; i < count; ++i) {
    const Band here{first + i, first + i};
    steps[i] = std::abs(sums.rate(here) - sums.rate(here.after(1))) /
               chance_deviation(baseline, std::max(1.0, sums.pairs(here)));
  }
  std::nth_element(steps.begin(), steps.begin() + count / 2, steps.begin() + count);
  const double scatter = steps[count / 2] / kMedianStep;
  return scatter < kClearScatter ? 1 : scatter;
}

}  // namespace

bool is_scatter(const LagSums& sums, const Peak& peak, Lag last_lag) {
  // The teeth of a short period are themselves most of the scatter.
  const bool is_comb =
      peak.lag < kFarLags.first && recurs(sums, peak) &&
      (peak.area >= kCombArea || comb_height(sums, peak.lag, kFarLags.last + 1) >= kCombShare * peak.area);
  if (is_comb || has_witnesses(sums, peak) || is_exact(sums, peak.lag)) return false;
  const double scatter = scatter_near(sums, peak.lag);
  return scatter > 1 && !stands_out(sums, peak.lag, peak.radius, scatter * search_sigmas(last_lag));
}

Lag comb_unit(const LagSums& sums, const Peak& peak) {
  if (peak.lag >= kFarLags.first || peak.area >= kCombArea) return peak.lag;
  const double own_height = comb_height(sums, peak.lag, kFarLags.last + 1);
  for (Lag unit = 2; 2 * unit <= peak.lag && own_height > 0; ++unit) {
    if (peak.lag % unit == 0 && comb_height(sums, unit, peak.lag) >= kCombShare * own_height) return unit;
  }
  return peak.lag;
}

}  // namespace dnaperiod
