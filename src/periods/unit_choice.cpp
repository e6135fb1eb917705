#include "periods/unit_choice.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <optional>

#include "periods/hypotheses.hpp"
#include "simd/portable_math.hpp"

namespace dnaperiod {
namespace {

/// Peaks with less than this share of another's area cannot repeat as well, whatever the noise.
constexpr double kRivalShare = 0.5;
/// A faint array may show at a multiple alone, by luck: up to this one.
constexpr Lag kMaxLuckyMultiple = 8;
/// The best peaks that are tried as a sub-unit, and their least share of the period's area.
constexpr std::size_t kPartsTried = 8;
constexpr double kPartShare = 0.15;
/// A unit between the period and the monomer is listed if it repeats this much better than the next.
constexpr double kBetterArea = 1.1;

/// A shorter unit of which `peak` is a multiple that repeats no better.
std::optional<Peak> fold_once(const LagSums& sums, std::span<const Peak> peaks, const Peak& peak) {
  for (const Peak& unit : peaks) {
    if (unit.lag >= peak.lag) break;
    if (2 * unit.area < kRivalShare * peak.area || unit.touches(peak)) continue;
    // Noise may have kept the unit's own band too narrow.
    const double widened = tooth_area(sums, unit.lag, std::min(peak.radius, unit.widest()), unit.lag).value;
    if (std::max(unit.area, widened) >= kRivalShare * peak.area && widened <= 2 * unit.area &&
        may_be_on_comb(sums, peak, unit) && higher_order_odds(sums, peak, unit) < 0)
      return unit;
  }
  // The search may have missed the first teeth of a faint comb.
  const Estimate own = comb_area(sums, peak, 1, sums.max_lag() + 1, {});
  for (Lag times = std::min(kMaxLuckyMultiple, peak.lag / 2); times >= 2; --times) {
    Peak unit{.lag = (peak.lag + times / 2) / times};
    if (std::abs(peak.lag - times * unit.lag) > peak.radius) continue;
    unit.radius = std::min(peak.radius, unit.widest());
    const Estimate comb = comb_area(sums, unit, 2 * times, sums.max_lag() + 1, {});
    unit.area = comb.value;
    unit.merit = comb.value - kLuck * comb.deviation();
    // Half of a comb's area would come from the peak's own teeth.
    const bool is_even = comb.value > 0.67 * std::max(own.value, peak.merit - kHelixArea);
    if (is_even && comb.evidence() > own.evidence() && higher_order_odds(sums, peak, unit) < 0) return unit;
  }
  return std::nullopt;
}

/// Appends the sub-units of the period, which `unit` has won. If the first of them turns out to be another
/// array, it returns that instead.
std::optional<Peak> add_sub_units(const UnitChoice& choice, const Peak& unit, Units& units) {
  const LagSums& sums = choice.sums;
  const Peak period = units.period();
  const auto is_likely = [&](double odds) {
    units.doubt = std::max(units.doubt, doubt_from(-std::abs(odds)));
    return odds > 0;
  };
  std::vector<Peak> parts;
  for (std::size_t level = 0; level < units.peaks.size(); ++level) {
    const Peak whole = units.peaks[level];
    parts.clear();
    std::ranges::copy_if(choice.peaks, std::back_inserter(parts), [&](const Peak& part) {
      return 3 * part.lag <= 2 * whole.lag && part.area > kPartShare * period.area;
    });
    // The best part comes first, so that its own side lobes are judged against it.
    std::ranges::stable_sort(parts, std::greater{}, &Peak::merit);
    for (const Peak& tried : std::span(parts).first(std::min(parts.size(), kPartsTried))) {
      const Peak part = choice.fold(tried);
      if (!may_be_on_comb(sums, whole, part) || !is_likely(sub_unit_odds(sums, part, whole, period)))
        continue;
      if (level == 0 && part.lag < unit.lag && !is_likely(one_array_odds(sums, whole, part))) return part;
      units.peaks.push_back(part);
      break;
    }
  }
  return std::nullopt;
}

}  // namespace

double doubt_from(double log_odds) { return log_odds < 0 ? decay(-log_odds) : 1; }

Peak UnitChoice::fold(const Peak& peak) const {
  Peak unit = peak;
  while (const std::optional<Peak> shorter = fold_once(sums, peaks, unit)) unit = *shorter;
  return unit;
}

Peak UnitChoice::elect(const Peak& unit) const {
  Peak period = unit;
  for (const Peak& peak : peaks) {
    if (peak.lag <= period.lag || peak.area < kRivalShare * unit.area || peak.touches(period)) continue;
    if (votes_for(sums, peak) <= votes_for(sums, period) && !is_flawless(sums, peak)) continue;
    if (higher_order_odds(sums, peak, period) > 0 && may_be_on_comb(sums, peak, unit) &&
        one_array_odds(sums, peak, unit) > 0)
      period = peak;
  }
  return period;
}

Units UnitChoice::array_of(const Peak& unit) const {
  Units units;
  for (std::optional<Peak> next = unit; next; next = add_sub_units(*this, *next, units))
    units.peaks = {elect(*next)};
  for (auto level = std::ssize(units.peaks) - 2; level > 0; --level) {
    if (units.peaks[level].merit < kBetterArea * units.peaks[level + 1].area)
      units.peaks.erase(units.peaks.begin() + level);
  }
  units.doubt += rival_doubt(units.period());
  return units;
}

double UnitChoice::rival_doubt(const Peak& period) const {
  // Another grid of tiles gives other votes, so the evidence that won is taken at half its worth.
  const auto doubt_of_shorter = [&](const Peak& unit) {
    return doubt_from(-higher_order_odds(sums, period, unit) / 2);
  };
  // Half of a faint, short period may have made no peak of its own.
  const bool may_hide_half = period.lag % 2 == 0 && period.lag >= 4 && period.lag <= kHelixReach;
  double doubt = may_hide_half ? doubt_of_shorter({.lag = period.lag / 2, .area = period.area}) : 0;
  for (const Peak& peak : peaks) {
    if (peak.area < kRivalShare * period.area || peak.touches(period)) continue;
    if (peak.lag < period.lag) {
      if (may_be_on_comb(sums, period, peak)) doubt = std::max(doubt, doubt_of_shorter(peak));
    } else if (peak.lag == 2 * period.lag || peak.merit >= period.merit ||
               votes_for(sums, peak) > votes_for(sums, period)) {
      if (may_be_on_comb(sums, peak, period))
        doubt = std::max(doubt, doubt_from(higher_order_odds(sums, peak, period)));
    }
  }
  return doubt;
}

}  // namespace dnaperiod
