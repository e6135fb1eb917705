#include "periods/peak_family.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>

#include "periods/chance.hpp"
#include "periods/peak_votes.hpp"

namespace dnaperiod {
namespace {

/// The areas of plain multiples differ by up to this factor, as some copies are more accurate than others.
constexpr double kBetterArea = 1.12;

/// Peaks of one family that lie a unit apart have at least this share of each other's area.
constexpr double kEchoShare = 0.5;

/// The copies of a unit differ in length by up to about one part in this many.
constexpr Lag kLengthDivisor = 32;

/// A faint array may show at a multiple alone, by luck: up to this one.
constexpr Lag kMaxLuckyMultiple = 6;

/// Plain multiples draw no more votes than their unit, since ties go to the nearest. A win takes this factor.
constexpr double kBetterVotes = 1.5;

/// A gain in area that can be seen is worth several bases a tile, and wins the vote by this factor.
constexpr double kLandslide = 3;

/// The margins of a vote, in standard deviations: to doubt a multiple, which is the safe side; to let one
/// stand for election; and to elect one of the many that stand.
constexpr double kDoubtSigmas = 1;
constexpr double kLeadSigmas = 2;
constexpr double kElectionSigmas = 4;

/// One duplication inside a plain array makes a run of tiles vote alike. A higher-order unit has more
/// support: this many votes and this share of all (half that share in a landslide), or with its multiples
/// most of them.
constexpr double kMinVotes = 100;
constexpr double kMinVoteShare = 0.15;
constexpr double kMostVotes = 0.5;

/// A multiple that two arrays share has at most twice the area of the larger one.
constexpr double kUnitShare = 0.5;

/// Sub-units that are half identical give this share of the area of the whole.
constexpr double kSubUnitShare = 0.2;

/// Mean rates that differ by less than this may differ by composition alone.
constexpr double kMinPatchLift = 0.01;

/// The bar for a peak inside a period that is no sub-unit: any lag might be one.
constexpr double kSideLobeSigmas = 5;

/// The multiples (teeth of a comb) that are looked at before indels blur them, and the share that must show.
constexpr Lag kTeeth = 4;
constexpr double kMinTeethShare = 0.75;

/// How far from its expected place a peak may lie, if that place is reckoned from `peak` and `unit`.
Lag slack(const Peak& peak, const Peak& unit) {
  return peak.radius + unit.radius + 1 + unit.lag / kLengthDivisor;
}

/// Whether there is an area of `bar` at `lag`, a place reckoned from `peak` and `unit`.
bool shows_near(const LagSums& sums, Lag lag, double bar, const Peak& peak, const Peak& unit) {
  const Lag loose = std::min(slack(peak, unit), unit.widest_radius());
  const auto shows = [&](Lag radius) { return band_area(sums, lag, radius) >= bar; };
  return shows(peak.radius) || shows(loose / 2) || shows(loose);
}

/// Whether a longer `peak` shows again, with a fair share of `area`, the nearest whole `unit`s clear of it.
bool echoes_with(const LagSums& sums, const Peak& peak, const Peak& unit, double area) {
  if (peak.lag <= unit.lag) return false;
  const Lag shift = unit.lag * (1 + 2 * peak.radius / unit.lag);
  return shows_near(sums, peak.lag - shift, kEchoShare * area, peak, unit) ||
         shows_near(sums, peak.lag + shift, kEchoShare * area, peak, unit);
}

bool outvotes(double votes, double rival, double factor, double sigmas = kConfirmingSigmas) {
  return votes >= factor * rival && votes - rival > sigmas * std::sqrt(votes + rival);
}

bool has_better_area(const LagSums& sums, const Peak& longer, const Peak& unit) {
  if (longer.merit <= kBetterArea * unit.area) return false;
  // At one width, so that neither gains from a wider band.
  const Lag radius = std::min(longer.radius, unit.widest_radius());
  return longer.merit > kBetterArea * band_area(sums, unit.lag, radius);
}

/// Whether `longer` is more than a plain multiple of `unit`. Where two arrays share a multiple its area is
/// that of both, but it draws no more votes than its neighbours.
bool repeats_better(const LagSums& sums, const Peak& longer, const Peak& unit) {
  if (!has_better_area(sums, longer, unit)) return false;
  if (kBetterArea * unit.area < kUnitShare * longer.merit) return true;
  const double next_area =
      band_area(sums, longer.lag + unit.lag, std::min(longer.radius, unit.widest_radius()));
  if (longer.merit <= next_area) return false;
  if (!has_witnesses(sums, longer) && has_witnesses(sums, unit)) return false;
  if (2 * longer.radius >= unit.lag) return true;  // its neighbours cannot be told from it
  const CombVotes comb = comb_votes(sums, longer, unit, kTeeth);
  return !outvotes(kLandslide * comb.beside, comb.on, 1, kDoubtSigmas);
}

/// The shortest of `peaks` of which `peak` is a plain multiple, or else `peak`.
Peak fold_to_peak(const LagSums& sums, std::span<const Peak> peaks, const Peak& peak) {
  for (const Peak& unit : peaks) {
    if (unit.lag >= peak.lag || are_neighbours(peak, unit)) break;
    if (unit.area < kSubUnitShare * peak.area) continue;
    if (!repeats_better(sums, peak, unit) && echoes(sums, peak, unit)) return unit;
  }
  return peak;
}

/// The same among the whole fractions of `peak`, which the search may have missed.
Peak fold_to_divisor(const LagSums& sums, const Peak& peak) {
  for (Lag times = std::min(kMaxLuckyMultiple, peak.lag / 2); times >= 2; --times) {
    Peak unit{.lag = (peak.lag + times / 2) / times};
    if (std::abs(peak.lag - times * unit.lag) > peak.radius) continue;
    unit = measure_peak(sums, unit.lag, std::min(peak.radius, unit.widest_radius()));
    if (kBetterArea * unit.area < peak.merit) continue;
    if (!stands_out(sums, unit.lag, unit.radius, kConfirmingSigmas)) continue;
    unit.lag = locate_peak(sums, unit);
    if (unit.lag < peak.lag && echoes(sums, peak, unit)) return unit;
  }
  return peak;
}

/// Whether `peak` has the votes to be a higher-order unit of `unit`.
bool has_support(const LagSums& sums, const Peak& peak, const Peak& unit) {
  const double votes = votes_for(sums, peak);
  const double unit_votes = votes_for(sums, unit);
  if (!outvotes(votes, unit_votes, kBetterVotes, kLeadSigmas)) return false;
  const double share = votes >= kLandslide * unit_votes ? kMinVoteShare / 2 : kMinVoteShare;
  if (votes >= std::max(kMinVotes, share * sums.all_votes())) return true;
  const CombVotes comb = comb_votes(sums, peak, unit, sums.max_lag());
  return comb.on >= kMostVotes * sums.all_votes() &&
         outvotes(comb.on, comb.beside, kBetterVotes, kElectionSigmas);
}

/// Whether `peak` is more than the chance likeness of `pairs` bases of `period`, which every copy repeats.
bool beats_side_lobes(const LagSums& sums, const Peak& peak, const Peak& period, double pairs,
                      double sigmas) {
  const double baseline = sums.baseline(peak.lag);
  const double width = peak.band().width();
  const double rare = rare_rate(baseline, pairs * width, sigmas);
  return peak.area * (1 - baseline) > period.area * (rare - baseline) * width;
}

Lag copies_in(const Peak& whole, const Peak& part) { return (whole.lag + part.lag / 2) / part.lag; }

/// How far `whole` lies from the nearest multiple of `part`.
Lag misfit(const Peak& whole, const Peak& part) {
  return std::abs(whole.lag - copies_in(whole, part) * part.lag);
}

/// Whether the copies of `part` within one `whole` are more alike than chance would make them.
bool fills(const LagSums& sums, const Peak& part, const Peak& whole) {
  // Two halves make each comparison twice.
  const Lag pairs = copies_in(whole, part) == 2 ? part.lag : whole.lag;
  return beats_side_lobes(sums, part, whole, pairs, kConfirmingSigmas);
}

/// Whether `part` repeats in just a stretch of `whole`, as a microsatellite does. Its comb then lifts the
/// mean rate of the short lags and not of those halfway, whatever the indels.
bool is_patch(const LagSums& sums, const Peak& part, const Peak& whole) {
  const Lag copies = copies_in(whole, part);
  if (copies <= 2 * kTeeth) return false;
  const Lag width = copies / 4 * part.lag;
  const Lag middle = (whole.lag - width) / 2;
  const double lift = sums.rate({part.lag + 1, 3 * part.lag}) - sums.rate({middle + 1, middle + width});
  return lift > std::max(kMinPatchLift, kEchoShare * part.area / part.lag);
}

bool is_sub_unit(const LagSums& sums, const Peak& part, const Peak& period) {
  const Lag copies = copies_in(period, part);
  if (copies < 2 || part.area < kSubUnitShare * period.area || !fills(sums, part, period)) return false;
  if (is_own_array(sums, part) || is_patch(sums, part, period)) return false;
  // A part that tiles vote for may be another array, and has to fit closely.
  const Lag allowance = has_witnesses(sums, part) ? 0 : period.lag / kLengthDivisor;
  if (misfit(period, part) > period.radius + copies * part.radius + allowance) return false;

  const Lag teeth = std::min(copies - 1, kTeeth);
  const auto shows_teeth = [&](Lag origin, Lag direction, const Peak& anchor) {
    Lag shown = 0;
    for (Lag tooth = 1; tooth <= teeth; ++tooth) {
      const Lag lag = origin + direction * ((tooth * period.lag + copies / 2) / copies);
      if (shows_near(sums, lag, kEchoShare * part.area, anchor, part)) ++shown;
    }
    return shown >= kMinTeethShare * teeth;
  };
  if (!shows_teeth(0, 1, part)) return false;
  if (period.radius <= part.widest_radius() && shows_teeth(period.lag, -1, period)) return true;

  // Indels may have blurred the multiples near the period. If `part` were an array of its own, its tiles
  // would vote elsewhere, in proportion to its area.
  const double votes = votes_with_multiples(sums, period);
  return copies > kTeeth && (sums.all_votes() - votes) * period.area < kEchoShare * votes * part.area;
}

}  // namespace

bool echoes(const LagSums& sums, const Peak& peak, const Peak& unit) {
  return echoes_with(sums, peak, unit, std::min(peak.area, unit.area));
}

Peak fold(const LagSums& sums, std::span<const Peak> peaks, Peak peak) {
  for (Lag previous = 0; peak.lag != previous;) {
    previous = peak.lag;
    peak = fold_to_divisor(sums, fold_to_peak(sums, peaks, peak));
  }
  return peak;
}

Peak elect(const LagSums& sums, std::span<const Peak> peaks, const Peak& unit) {
  if (votes_for(sums, unit) >= kMostVotes * sums.all_votes()) return unit;
  Peak winner = unit;
  for (const Peak& peak : peaks) {
    if (peak.lag <= unit.lag || peak.area < kEchoShare * unit.area) continue;
    if (!has_support(sums, peak, unit) || !echoes_with(sums, peak, unit, peak.area)) continue;
    const bool is_multiple = misfit(peak, winner) < slack(peak, winner);
    const double factor = is_multiple ? kBetterVotes : 1;
    if (winner.lag == unit.lag || outvotes(votes_for(sums, peak), votes_for(sums, winner), factor)) {
      winner = peak;
    }
  }
  return winner;
}

void add_sub_units(const LagSums& sums, std::span<const Peak> peaks, const Peak& period,
                   std::vector<Peak>& units) {
  const std::size_t known = units.size();
  for (std::size_t i = 0; i < peaks.size() && peaks[i].lag < period.lag; ++i) {
    const Peak& part = peaks[i];
    const auto is_beaten = [&](const Peak& shorter) { return has_better_area(sums, part, shorter); };
    const auto explains_part = [&](const Peak& shorter) {
      return !is_beaten(shorter) && echoes(sums, part, shorter);
    };
    if (std::ranges::all_of(std::span(units).subspan(known), is_beaten) && is_sub_unit(sums, part, period) &&
        std::ranges::none_of(peaks.first(i), explains_part)) {
      // A shorter part may turn out to be a mere side lobe of this one.
      while (units.size() > known && !fills(sums, units.back(), part)) units.pop_back();
      units.push_back(part);
    }
  }
}

bool are_neighbours(const Peak& a, const Peak& b) { return std::abs(a.lag - b.lag) < slack(a, b); }

bool stands_alone(const LagSums& sums, const Peak& peak, const Peak& unit) {
  const CombVotes comb = comb_votes(sums, peak, unit, kTeeth);
  // A fraction of a period would live on that period's votes, so half of an even share must be its own.
  if (2 * kTeeth * comb_votes(sums, peak, unit, 1).on < comb.on) return false;
  return comb.on >= kMinVoteShare * sums.all_votes() && outvotes(comb.on, comb.beside, kLandslide) &&
         has_witnesses(sums, peak);
}

bool accounts_for(const LagSums& sums, const Peak& unit, const Peak& peak) {
  if (are_neighbours(peak, unit)) return true;
  if (peak.lag < unit.lag) {
    return !beats_side_lobes(sums, peak, unit, unit.lag, kSideLobeSigmas) && !has_witnesses(sums, peak);
  }
  return echoes_with(sums, peak, unit, peak.area) && !stands_alone(sums, peak, unit);
}

}  // namespace dnaperiod
