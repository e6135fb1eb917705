#include "periods/hypotheses.hpp"

#include <algorithm>
#include <cstdlib>

#include "simd/portable_math.hpp"

namespace dnaperiod {
namespace {

// The penalties, in units of the natural logarithm.
/// With the logarithm of the period, this leaves about one false comb in 20,000 records.
constexpr double kCombPenalty = 12;
/// A comb of several teeth also chooses their number and their widths.
constexpr double kTeethPenalty = 4;
/// About one array in twenty has any given kind of higher-order unit.
constexpr double kOrderPenalty = 2.8;
/// One random unit in some thousands has a chance likeness with this much evidence.
constexpr double kSubUnitPenalty = 7.5;

/// Plain multiples differ in area by this share of area x (1 - area), as some copies are closer than others.
constexpr double kAreaScatter = 0.2;
/// Duplications in a plain array give any multiple about this share of the votes, and a run of tiles that
/// vote alike for each this many bases of its lag.
constexpr double kVoteScatter = 0.03;
constexpr double kBasesPerRepeatedVote = 400;
/// Sub-units that are a little over half identical give this share of the area of the whole.
constexpr double kSubUnitShare = 0.23;
/// Teeth of one array that lie a unit apart have at least this share of each other's area.
constexpr double kEchoShare = 0.35;
/// Chance makes microsatellites of about this many bases, in a read up to this share of it.
constexpr double kChanceRun = 18;
constexpr double kChanceRunShare = 0.045;

/// Copies in an assembly differ in length by a few bases in a thousand, and vote accordingly.
Lag vote_radius(const Peak& peak) { return std::max(peak.radius, peak.lag / 160); }

/// The least multiple of `unit` that takes a band of that radius clear of itself.
Lag clear_shift(const Peak& unit, Lag radius) { return unit.lag * (1 + 2 * radius / unit.lag); }

double far_rate(const LagSums& sums) { return sums.rate({sums.max_lag() / 2, sums.max_lag()}); }

/// How much more area `longer` has than the teeth of `unit` beside it.
Estimate area_gain(const LagSums& sums, const Peak& longer, const Peak& unit) {
  const Lag radius = std::max(longer.radius, unit.radius);
  const Lag shift = clear_shift(unit, radius);
  const Band band = sums.clip(Band::around(longer.lag, radius));
  const double rate = sums.rate(band);
  const double before = sums.rate(band.shifted(-shift));
  const double beside =
      band.last + shift <= sums.max_lag() ? (before + sums.rate(band.shifted(shift))) / 2 : before;
  const double baseline = std::min(sums.baseline(longer.lag), 0.9);
  const double chance = (chance_variance(rate) + chance_variance(beside)) / std::max(1.0, sums.pairs(band));
  const double area = std::clamp(unit.area, 0.0, 1.0);
  const double helix = longer.lag <= kHelixReach ? kHelixArea / 2 : 1e-6;
  return {(rate - beside) * band.width() / (1 - baseline),
          chance * square(band.width() / (1 - std::min(baseline, kTwoLetterRate))) +
              square(kAreaScatter * area * (1 - area)) + square(helix)};
}

/// How many more tiles vote for `longer`, or for its first multiples, than for the teeth of `unit`.
Estimate vote_gain(const LagSums& sums, const Peak& longer, const Peak& unit) {
  constexpr Lag kMultiples = 16;
  Estimate best{0, 1};
  if (sums.all_votes() == 0) return best;
  // Two tiles often choose each other, so even at a short lag votes come in pairs.
  const auto alike = [](const Peak& peak) { return 1.5 + peak.lag / kBasesPerRepeatedVote; };
  double on = 0;
  double off = 0;
  for (Lag k = 1; k <= kMultiples && k * longer.lag <= sums.max_lag(); ++k) {
    const Lag radius = std::max(vote_radius(longer), std::min(k * vote_radius(longer), (unit.lag - 1) / 2));
    const Lag shift = clear_shift(unit, radius);
    const Band band = Band::around(k * longer.lag, radius);
    on += sums.votes(band);
    off += std::max(sums.votes(band.shifted(unit.lag - longer.lag)), sums.votes_beside(band, shift));
    const Estimate gain{
        on - off, 1 + on * alike(longer) + off * alike(unit) + k * square(kVoteScatter * sums.all_votes())};
    if (k == 1 || (gain.value > 0 && gain.evidence() > best.evidence())) best = gain;
  }
  return best;
}

/// The area that a microsatellite gives `part` by filling just a patch of `whole`. Unlike a sub-unit, it
/// lifts the mean rate of the short lags over that of the lags halfway.
double patch_area(const LagSums& sums, const Peak& part, const Peak& whole) {
  constexpr Lag kLongestWord = 8;
  if (kLongestWord * part.lag >= whole.lag) return 0;
  const Lag span = whole.lag / 4 / part.lag * part.lag;
  const double lift =
      sums.rate({part.lag + 1, 3 * part.lag}) - sums.rate(Band{1, (whole.lag - span) / 2}.after(span));
  return 1.5 * std::max(0.0, lift) * std::min(part.lag, kLongestWord);
}

}  // namespace

double comb_odds(const LagSums& sums, const Peak& unit, Noise noise) {
  // A chance run of a short word adds to all its teeth alike. Biased DNA has more of them.
  const double share =
      std::min(kChanceRunShare * far_rate(sums) / kEvenRate, kChanceRun / sums.pairs({1, 1}));
  const double run = square(2 * share / unit.lag);
  const Estimate tooth = tooth_area(sums, unit.lag, unit.radius, unit.lag, noise);
  // If three copies match by chance, so do the first and the last: teeth are not independent.
  const Estimate comb = comb_area(sums, unit, 1, sums.max_lag() + 1, noise);
  // Where every pair matches, the chance of that is known: 0.3 a base at most, in common DNA.
  const Band summit{unit.lag, unit.lag};
  const double exact = sums.rate(summit) == 1 ? 1.2 * (sums.pairs(summit) + 1) : 0;
  const double evidence =
      std::max({Estimate{tooth.value, tooth.variance + run}.evidence(),
                Estimate{comb.value, 1.5 * comb.variance + run}.evidence() - kTeethPenalty, exact});
  return evidence + std::max(0.0, votes_for(sums, unit)) - kCombPenalty - logarithm(unit.lag);
}

Plateau find_plateau(const LagSums& sums) {
  const double pairs = sums.pairs({1, 1});
  if (pairs == 0 || sums.rate({1, sums.max_lag()}) == 1) return {1, pairs};
  double rate = 1;
  for (Lag lag = 1; lag <= std::min(4, sums.max_lag()); ++lag) rate = std::min(rate, sums.rate({lag, lag}));
  // Most dinucleotides match at each short lag only where one base has a large majority throughout.
  const double floor = rate >= 0.5 ? kEvenRate : far_rate(sums);
  // A lift that composition can explain counts only as far as tiles vote.
  const double voted = sums.votes({1, 1}) * kTileLength / pairs;
  const double lift = rate - floor > kTwoLetterRate ? rate - floor : std::min(rate - floor, voted);
  const double chance = chance_variance((2 * std::max(floor, kEvenRate) + rate) / 3) / pairs;
  const Estimate plateau{lift, chance + square(std::min(kChanceRunShare / 2, kChanceRun / pairs))};
  return {(rate - floor) / (1 - std::min(floor, 0.9)), plateau.evidence() - kCombPenalty - kTeethPenalty / 2};
}

bool may_have_plateau(const GaplessCounts& counts, const RepeatTiles& tiles) {
  const auto votes_for_one = [](const RepeatTile& tile) { return tile.votes() && tile.distance() == 1; };
  return (!counts.matches.empty() && counts.matches.front() > kTwoLetterRate * (counts.length - 2)) ||
         std::ranges::any_of(tiles.tiles(), votes_for_one);
}

double higher_order_odds(const LagSums& sums, const Peak& longer, const Peak& unit) {
  if (is_flawless(sums, longer)) {
    // Each difference between copies of `unit` spoils two dinucleotides, and none shows at `longer`.
    const Band band{unit.lag, unit.lag};
    return (sums.pairs(band) - sums.matches(band)) / 2 - kOrderPenalty;
  }
  Estimate area = area_gain(sums, longer, unit);
  // It must beat the unit itself too, but for what the side lobes in their flanks may hide.
  if (const Lag radius = std::max(longer.radius, unit.radius); radius <= unit.widest()) {
    const double lobes = unit.area * std::sqrt(chance_variance(kEvenRate) * (2 * radius + 1) / unit.lag);
    const auto area_at = [&](Lag lag) { return tooth_area(sums, lag, radius, unit.lag).value; };
    area.value = std::min(area.value, area_at(longer.lag) - area_at(unit.lag) + 2 * lobes);
  }
  // With under two copies, it may only span one indel, which costs the unit a copy.
  const double pairs = sums.pairs({longer.lag, longer.lag});
  if (pairs < longer.lag && 3 * unit.lag < longer.lag)
    area.variance += square(unit.lag / (pairs + longer.lag - unit.lag));
  // It may be just the luckiest of that many multiples.
  const double luck = std::clamp(area.evidence(), 0.0, logarithm(static_cast<double>(longer.lag) / unit.lag));
  return area.evidence() - luck + vote_gain(sums, longer, unit).evidence() - kOrderPenalty;
}

double sub_unit_odds(const LagSums& sums, const Peak& part, const Peak& whole, const Peak& period) {
  constexpr Lag kTeeth = 4;
  // Each likeness inside a unit shows at two lags, so the first half tells all.
  const Lag end = std::clamp(whole.lag / 2 + part.lag / 4, part.lag + 1, kTeeth * part.lag + 1);
  const Estimate comb = comb_area(sums, part, kTeeth, end, {.lobes = 2 * square(whole.area) / whole.lag});
  // A part that does not fit a whole number of times could have had any length.
  const Lag copies = (whole.lag + part.lag / 2) / part.lag;
  const Lag slack = whole.radius + std::min(copies * part.radius + whole.lag / 50, part.lag / 6);
  const double freedom = std::abs(whole.lag - copies * part.lag) <= slack ? 0 : logarithm(whole.lag);

  // An indel between two monomers makes a first tooth, but no second.
  const double second = tooth_area(sums, 2 * part.lag, part.radius_at(2), part.lag).value;
  const double least = copies > 2 ? std::min(part.area, second) : part.area;
  const double area = std::min((part.area + least) / 2, 1.5 * least) - patch_area(sums, part, whole);
  const Estimate clearness{area - kSubUnitShare * period.area, square(0.1 * kSubUnitShare * period.area)};
  return std::min(comb.evidence() - kSubUnitPenalty - freedom, clearness.evidence());
}

double one_array_odds(const LagSums& sums, const Peak& longer, const Peak& unit) {
  double votes = 0;
  for (Lag k = 1; k * longer.lag <= sums.max_lag(); ++k) {
    const Lag radius = std::min(longer.widest(), std::max(longer.radius_at(k), k * longer.lag / 160));
    const Band band = Band::around(k * longer.lag, radius);
    votes += sums.votes(band) - sums.votes_beside(band, clear_shift(unit, radius));
  }
  // As an array of its own, `longer` gains all the area of its voters, or more. Inside the array of `unit`,
  // it gains only what their copies of `unit` lack. In a noisy read the voters are a sample.
  const Estimate gain = area_gain(sums, longer, unit);
  const double whole = std::clamp(gain.value + unit.area, 0.01, 1.0);
  const double sample = sums.all_votes() + 1;
  const double own = std::max((votes + 0.5) / sample * whole, 0.9 * votes * kTileLength / sums.pairs({1, 1}));
  const double nested = own * std::max(0.0, 1 - unit.area / whole);
  const double variance = gain.variance + square(kAreaScatter / 5) + square(whole / 2) / sample;
  const double misfit_of_two = square(std::max(0.0, own - gain.value));
  const double misfit_of_one = square(std::max(0.0, gain.value - nested));
  // Two arrays need a coincidence, as near as the peak is wide.
  const double coincidence = std::min(1.0, (2.0 * longer.radius + 1) / unit.lag);
  return (misfit_of_two - misfit_of_one) / (2 * variance) - 1.25 * logarithm(coincidence);
}

double echo_area(const LagSums& sums, const Peak& peak, const Peak& unit) {
  const Lag shift = clear_shift(unit, peak.radius);
  const Lag loose = std::min(peak.radius + unit.radius + 1 + unit.lag / kLengthScatter, unit.widest());
  double area = 0;
  for (const Lag lag : {std::abs(peak.lag - shift), peak.lag + shift}) {
    if (lag <= loose) continue;
    for (const Lag radius : {std::min(peak.radius, loose), loose}) {
      const Estimate tooth = tooth_area(sums, lag, radius, unit.lag);
      area = std::max(area, tooth.value - tooth.deviation());
    }
  }
  return area;
}

bool may_be_on_comb(const LagSums& sums, const Peak& longer, const Peak& unit) {
  return longer.radius > unit.widest() ||
         echo_area(sums, longer, unit) >= kEchoShare * std::min(longer.area, unit.area);
}

bool is_flawless(const LagSums& sums, const Peak& peak) {
  const double pairs = sums.pairs({peak.lag, peak.lag});
  return sums.matches({peak.lag, peak.lag}) == pairs && pairs >= 2 * peak.lag - 1 &&
         2 * pairs >= sums.pairs({1, 1});
}

double votes_for(const LagSums& sums, const Peak& peak) {
  const Band band = Band::around(peak.lag, vote_radius(peak));
  return sums.votes(band) - sums.votes_beside(band, band.width());
}

}  // namespace dnaperiod
