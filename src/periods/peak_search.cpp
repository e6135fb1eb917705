#include "periods/peak_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace dnaperiod {
namespace {

/// The screen knows nothing of tracts. A wide band must keep this much evidence once they are allowed for.
constexpr double kLeastEvidence = 3;
/// A lag that holds this share of a peak is a length that many copies have exactly.
constexpr double kSharpShare = 0.45;

/// Moves a peak to the length that most copies have: its summit if that is sharp, or else its centre of mass.
void recentre(const LagSums& sums, Peak& peak) {
  const Band band = sums.clip(peak.band());
  const double floor = std::min(sums.rate(band), sums.baseline(peak.lag));
  double mass = 0;
  double moment = 0;
  std::pair<double, Lag> summit{0, peak.lag};
  for (Lag lag = band.first; lag <= band.last; ++lag) {
    const double excess = std::max(0.0, sums.matches({lag, lag}) - floor * sums.pairs({lag, lag}));
    mass += excess;
    moment += excess * lag;
    if (excess > summit.first) summit = {excess, lag};
  }
  if (mass == 0) return;
  const auto mean = static_cast<Lag>(std::lround(moment / mass));
  peak.lag = summit.first >= kSharpShare * mass ? summit.second : mean;
  peak.radius = std::max(peak.radius, std::min(peak.radius + std::abs(peak.lag - mean), peak.widest()));
}

/// Of peaks in order of lag, keeps the better of any two that overlap.
void drop_overlaps(std::vector<Peak>& peaks) {
  std::size_t kept = 0;
  for (const Peak peak : peaks) {
    const auto overlaps = [&] { return kept > 0 && peaks[kept - 1].band().last >= peak.band().first; };
    while (overlaps() && peak.merit > peaks[kept - 1].merit) --kept;
    if (!overlaps()) peaks[kept++] = peak;
  }
  peaks.resize(kept);
}

/// Whether a band is higher than those a step to either side, and than each of its flanks.
bool is_summit(const LagSums& sums, Lag lag, Lag radius, Lag step) {
  const Band band = Band::around(lag, radius);
  const double rate = sums.rate(band);
  return rate > sums.rate(Band::around(lag - step, radius)) &&
         rate >= sums.rate(Band::around(lag + step, radius)) && rate > sums.rate(band.before(band.width())) &&
         rate >= sums.rate(band.after(band.width()));
}

/// The rate that a band must exceed to pass the screen, and to have a chance of that area.
double bar_of(const LagSums& sums, LagBlock block, Lag radius, double area) {
  const Band around = Band::around(block.middle(), block.surround(radius));
  const auto whole = [](double count) { return static_cast<std::uint64_t>(count); };
  const std::uint64_t bar = screen_bar(block, radius, whole(sums.matches(around)), whole(sums.pairs(around)),
                                       whole(sums.pairs(Band::around(block.middle(), 0))));
  return std::max(static_cast<double>(bar) / kBarScale, sums.rate(around) + area / 2 / (2 * radius + 1));
}

Peak measure_peak(const LagSums& sums, Lag lag, Lag radius) {
  Estimate area = tooth_area(sums, lag, radius, lag);
  if (radius > 0 && area.evidence() < kLeastEvidence) return {};
  // A wider band also gathers the unit's own side lobes.
  if (radius > 0)
    area = tooth_area(sums, lag, radius, lag,
                      {.lobes = square(area.value) * 2 * radius / (2 * radius + 1) / lag});
  return {lag, radius, area.value, area.value - kLuck * area.deviation()};
}

/// Appends the peaks of one radius in one block that have more than `least_area`, and raises that as they
/// come.
void search_block(const LagSums& sums, LagBlock block, Lag radius, double& least_area,
                  std::vector<Peak>& peaks) {
  const Lag step = std::max(1, radius / 2);
  const double bar = bar_of(sums, block, radius, least_area);
  for (Lag lag = block.first; (lag = sums.first_over(bar, radius, lag, block.last + 1, step)) <= block.last;
       lag += step) {
    if (!is_summit(sums, lag, radius, step)) continue;
    const Peak peak = measure_peak(sums, lag, radius);
    if (peak.area <= least_area) continue;
    peaks.push_back(peak);
    least_area = std::max(least_area, kLeastShare * peak.merit);
  }
}

}  // namespace

void find_peaks(const LagSums& sums, Lag last_lag, const Screen& screen, std::vector<Peak>& peaks) {
  peaks.clear();
  double least_area = 0;
  for (int level = 0; LagBlock{last_lag, last_lag}.admits(radius_of_level(level)); ++level) {
    const auto narrower = std::ssize(peaks);
    const Lag radius = radius_of_level(level);
    for (int number = 0;; ++number) {
      const LagBlock block = LagBlock::numbered(number, last_lag);
      if (block.is_empty()) break;
      if (!screen.rules_out(level, number) && block.admits(radius))
        search_block(sums, block, radius, least_area, peaks);
    }
    if (std::ssize(peaks) == narrower) continue;
    std::ranges::inplace_merge(peaks, peaks.begin() + narrower, {}, &Peak::lag);
    drop_overlaps(peaks);
  }
  std::erase_if(peaks, [&](const Peak& peak) { return peak.area <= least_area; });
  for (Peak& peak : peaks) {
    if (peak.radius > 0) recentre(sums, peak);
  }
}

double measure_scatter(const LagSums& sums) {
  constexpr Lag kSteps = 256;
  constexpr double kMedianStep = 0.954;  // of the difference of two standard normal variables
  const double copies = sums.pairs({1, 1}) / sums.max_lag();
  // Indels smooth the scatter of single lags, but hardly that of bands.
  const Lag width = std::clamp(sums.max_lag() / 128, 1, 24);
  const Lag starts = sums.max_lag() - 2 * width + 1;
  const double variance = chance_variance(sums.rate({1, sums.max_lag()}));
  if (copies < 2 || starts < 1 || variance <= 0) return 1;
  std::array<double, kSteps> squares{};
  for (Lag i = 0; i < kSteps; ++i) {
    const Band here{1 + i * starts / kSteps, i * starts / kSteps + width};
    const double step = (sums.rate(here) - sums.rate(here.after(width))) / kMedianStep;
    squares[i] = step * step * sums.pairs(here) / variance;
  }
  std::ranges::nth_element(squares, squares.begin() + kSteps / 2);
  return std::clamp(squares[kSteps / 2], 1.0, copies);
}

}  // namespace dnaperiod
