#include "periods/period_caller.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <optional>
#include <utility>

#include "periods/hypotheses.hpp"
#include "periods/peak_search.hpp"
#include "periods/stretches.hpp"

namespace dnaperiod {
namespace {

/// Enough to fill the list, even if most rounds find nothing new.
constexpr int kMaxRounds = 12;
/// A multiple that two arrays share has the area of both, but few of their votes. So in choosing the peak to
/// explain next, the share of tiles that vote for it counts this much beside its area.
constexpr double kVoteWeight = 2;
/// Log-odds from which the other teeth of a shorter unit cannot rescue a peak.
constexpr double kHopeless = -8;
/// An array with this area can hide another's peaks among its own, so it is taken out of the histogram.
constexpr double kHidingArea = 0.15;
/// What an array leaves behind, as a share of its side lobes, which are those of a unit this long at least.
constexpr double kLeftOver = 0.3;
constexpr Lag kLeftOverUnit = 200;
/// A peak on a known comb with less than this share of its area is no array of its own.
constexpr double kSlightShare = 0.2;
/// The areas of two arrays are good to about this share, as a measure of which is the longer.
constexpr double kCoverageError = 0.1;
/// A region of this strength is one array, even if it is too short or too noisy for tiles to show it.
constexpr double kFillingStrength = 0.5;

/// The rate above the baseline, over the width of a peak.
struct Excess {
  double strength = 0;
  double score = 0;
};

/// A band around a sharp summit may take in troughs; then the summit alone is the peak.
Excess tooth_excess(const LagSums& sums, Lag lag, Lag radius) {
  const double baseline = sums.baseline(lag);
  Excess best;
  for (const Band band : {sums.clip(Band::around(lag, radius)), Band{lag, lag}}) {
    const double excess = sums.rate(band) - baseline;
    if (excess <= 0) continue;
    const double strength = std::min(1.0, excess * band.width() / (1 - baseline));
    if (strength > best.strength)
      best = {strength, excess / std::sqrt(chance_variance(baseline) / sums.pairs(band))};
  }
  return best;
}

/// A comb's first tooth may lie in the shadow of lag 1. The highest of the next few then stands in for it.
Excess excess_at(const LagSums& sums, const Peak& peak) {
  Excess best = tooth_excess(sums, peak.lag, peak.radius);
  if (best.strength > 0) return best;
  for (Lag lag = 2 * peak.lag; lag <= std::min(5 * peak.lag, sums.max_lag()); lag += peak.lag) {
    if (const Excess next = tooth_excess(sums, lag, peak.radius); next.strength > best.strength) best = next;
  }
  return best;
}

/// The log-odds that there is an array, by the comb of its unit or by that of its best peak.
double array_odds(const LagSums& sums, const Peak& unit, const Peak& top, Noise noise) {
  const double odds = comb_odds(sums, unit, noise);
  return unit.lag == top.lag ? odds : std::max(odds, comb_odds(sums, top, noise));
}

/// How much of the region an array explains.
double coverage(const Units& units) { return std::max(units.period().merit, units.period().area / 2); }

}  // namespace

PeriodCall PeriodCaller::call(const LagCounts& counts, const RepeatTiles& tiles, std::uint64_t length,
                              std::uint32_t min_period) {
  all_.assign(counts);
  return call_on_sums(tiles, length, min_period, {});
}

PeriodCall PeriodCaller::call(const GaplessCounts& counts, const RepeatTiles& tiles,
                              std::uint32_t min_period) {
  if (counts.screen.is_flat() && !may_have_plateau(counts, tiles)) return {};
  all_.assign(counts);
  return call_on_sums(tiles, counts.length, min_period, counts.screen);
}

PeriodCall PeriodCaller::call_on_sums(const RepeatTiles& tiles, std::uint64_t length,
                                      std::uint32_t min_period, const Screen& screen) {
  if (static_cast<Lag>(min_period) > all_.max_lag()) return {};
  all_.assign_votes(tiles);
  find_arrays(last_screened_lag(length, all_.max_lag()), screen);
  // The plateau of an A-rich unit is as high as half its peak.
  const Plateau plateau = find_plateau(all_);
  if (plateau.odds > 0)
    arrays_.push_back({{{.lag = 1, .area = plateau.strength / 2, .merit = plateau.strength / 2}},
                       doubt_from(-plateau.odds)});

  const auto excess_of = [&](const Peak& unit) {
    return unit.lag == 1 ? Excess{plateau.strength} : excess_at(all_, unit);
  };
  for (Units& units : arrays_)
    std::erase_if(units.peaks, [&](const Peak& unit) { return unit.lag < static_cast<Lag>(min_period); });
  std::erase_if(arrays_, [&](const Units& units) {
    return units.peaks.empty() || excess_of(units.period()).strength == 0;
  });
  if (arrays_.empty()) return {};
  std::ranges::stable_sort(arrays_, std::greater{}, coverage);
  const Units& best = arrays_.front();

  PeriodCall call;
  pending_.clear();
  for (const Units& units : arrays_) pending_.insert(pending_.end(), units.peaks.begin(), units.peaks.end());
  std::ranges::stable_sort(std::span(pending_).subspan(1), std::greater{},
                           [&](const Peak& unit) { return excess_of(unit).strength; });
  std::size_t listed = 0;
  for (const Peak& unit : pending_) {
    if (listed < call.top_periods.size() && std::ranges::count(call.top_periods, unit.lag) == 0)
      call.top_periods[listed++] = static_cast<std::uint32_t>(unit.lag);
  }
  call.monomer = static_cast<std::uint32_t>(best.monomer().lag);
  const Excess excess = excess_of(best.period());
  call.strength = excess.strength;
  if (best.period().lag > 1) call.score = excess.score;

  double doubt = best.doubt;
  if (arrays_.size() > 1)
    doubt += doubt_from(
        Estimate{coverage(arrays_[1]) - coverage(best), square(kCoverageError * best.period().area)}
            .evidence());
  call.stretches = find_stretches(all_, tiles, length, best.period(), best.monomer());
  if (call.stretches.bases == 0 && excess.strength >= kFillingStrength)
    call.stretches = {length, {0, length}};
  call.confidence = 1 / (1 + doubt);
  return call;
}

void PeriodCaller::find_arrays(Lag last_lag, const Screen& screen) {
  arrays_.clear();
  const LagSums* sums = &all_;
  find_peaks(all_, last_lag, screen, peaks_);
  pending_ = peaks_;
  const double worth_of_vote = kVoteWeight * kTileLength / std::max(1.0, all_.pairs({1, 1}));
  const auto rank = [&](const Peak& peak) { return peak.merit + worth_of_vote * votes_for(all_, peak); };
  std::optional<Noise> noise;
  for (int round = 0; round < kMaxRounds && !pending_.empty(); ++round) {
    const auto best = std::ranges::max_element(pending_, {}, rank);
    const Peak top = *best;
    pending_.erase(best);
    if (comb_odds(*sums, top, {}) < kHopeless) continue;
    const UnitChoice choice{*sums, peaks_};
    const Peak unit = choice.fold(top);
    if (!noise && array_odds(*sums, unit, top, {}) <= 0) continue;
    if (!noise) noise = {.scatter = measure_scatter(all_)};
    const double odds = array_odds(*sums, unit, top, *noise);
    if (odds <= 0) continue;

    Units units = choice.array_of(unit);
    Peak& period = units.peaks.front();
    if (is_explained(period, sums == &rest_)) continue;
    units.doubt += doubt_from(-odds);
    if (sums == &rest_) {
      // Tracts of the earlier arrays still swell a wide peak, though they no longer show around it.
      period.merit = std::min(period.merit, excess_at(all_, period).strength);
      period.area = std::min(period.area, 2 * period.merit);
    }
    noise->lobes += kLeftOver * square(period.area) / std::max(kLeftOverUnit, units.monomer().lag);
    if (period.area >= kHidingArea) {
      if (std::exchange(sums, &rest_) == &all_) rest_ = all_;
      for (const Peak& own : units.peaks) rest_.subtract_comb(own.lag);
      find_peaks(rest_, last_lag, {}, peaks_);
      pending_ = peaks_;
    }
    arrays_.push_back(std::move(units));
    std::erase_if(pending_, [&](const Peak& peak) {
      return peak.area < kLeastShare * arrays_.front().period().area || is_explained(peak, sums == &rest_);
    });
  }
}

bool PeriodCaller::is_explained(const Peak& peak, bool is_left_over) const {
  const auto explains = [&](const Peak& unit) {
    if (peak.touches(unit)) return true;
    if (peak.lag < unit.lag) return !is_left_over && 2 * echo_area(all_, peak, unit) >= peak.area;
    if (peak.radius > unit.widest() || !may_be_on_comb(all_, peak, unit)) return false;
    return peak.area < kSlightShare * unit.area || one_array_odds(all_, peak, unit) > 0;
  };
  return std::ranges::any_of(arrays_,
                             [&](const Units& units) { return std::ranges::any_of(units.peaks, explains); });
}

std::span<const float> PeriodCaller::excess(const LagCounts& counts) {
  all_.assign(counts);
  excess_.assign(counts.pairs.size(), std::numeric_limits<float>::quiet_NaN());
  for (Lag lag = 1; lag <= all_.max_lag(); ++lag) {
    if (counts.pairs[lag] > 0) excess_[lag] = static_cast<float>(all_.rate({lag, lag}) - all_.baseline(lag));
  }
  return excess_;
}

}  // namespace dnaperiod
