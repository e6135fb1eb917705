#include "periods/peak_votes.hpp"

#include <algorithm>

namespace dnaperiod {
namespace {

/// Copies in an assembly differ in length by up to about one part in this many, and vote accordingly.
constexpr Lag kVoteRadiusDivisor = 160;

/// Of the tiles that a peak's area implies, this share must vote for it, and more than a stray one or two.
constexpr double kWitnessShare = 0.2;
constexpr double kMinWitnesses = 4;

Lag vote_radius(Lag lag, Lag radius) { return std::max(radius, lag / kVoteRadiusDivisor); }

double implied_tiles(const LagSums& sums, const Peak& peak) {
  return peak.area * sums.pairs({peak.lag, peak.lag}) / kTileLength;
}

double due_votes(const LagSums& sums, const Peak& peak) { return kWitnessShare * implied_tiles(sums, peak); }

double net_votes(const LagSums& sums, Band band) {
  const double beside = sums.votes(band.before(band.width())) + sums.votes(band.after(band.width()));
  return sums.votes(band) - beside / 2;
}

/// The votes for a peak's multiples, as a sum and a sum of squares.
struct Tally {
  double votes = 0;
  double squares = 0;
};

Tally tally_multiples(const LagSums& sums, const Peak& peak) {
  Tally tally;
  for (Lag times = 1; times * peak.lag <= sums.max_lag(); ++times) {
    const Lag radius = std::min(times * vote_radius(peak.lag, peak.radius), peak.widest_radius());
    const double votes = net_votes(sums, Band::around(times * peak.lag, radius));
    tally.votes += votes;
    tally.squares += votes * votes;
  }
  return tally;
}

}  // namespace

double votes_for(const LagSums& sums, const Peak& peak) {
  return std::max(0.0, net_votes(sums, Band::around(peak.lag, vote_radius(peak.lag, peak.radius))));
}

double votes_with_multiples(const LagSums& sums, const Peak& peak) {
  return std::max(tally_multiples(sums, peak).votes, votes_for(sums, peak));
}

bool has_witnesses(const LagSums& sums, const Peak& peak) {
  const double needed = std::max(kMinWitnesses, due_votes(sums, peak));
  if (sums.votes(peak.band()) == 0) return false;  // any votes nearby are another peak's
  if (votes_for(sums, peak) >= needed) return true;
  // A few multiples may coincide with another array's period, so several must agree.
  const Tally tally = tally_multiples(sums, peak);
  return tally.votes >= needed && tally.votes * tally.votes >= kMinWitnesses * tally.squares;
}

bool has_its_share(const LagSums& sums, const Peak& peak) {
  return votes_for(sums, peak) >= due_votes(sums, peak);
}

bool is_own_array(const LagSums& sums, const Peak& peak) {
  return votes_for(sums, peak) >= std::max(kMinWitnesses, implied_tiles(sums, peak) / 2);
}

CombVotes comb_votes(const LagSums& sums, const Peak& peak, const Peak& sub_unit, Lag multiples) {
  CombVotes votes;
  for (Lag times = 1; times <= multiples && times * peak.lag <= sums.max_lag(); ++times) {
    const Lag lag = times * peak.lag;
    const Lag radius = std::min(times * vote_radius(peak.lag, peak.radius), (sub_unit.lag - 1) / 2);
    votes.on += sums.votes(Band::around(lag, radius));
    const double before = sums.votes(Band::around(lag - sub_unit.lag, radius));
    const double after = sums.votes(Band::around(lag + sub_unit.lag, radius));
    votes.beside += lag + sub_unit.lag <= sums.max_lag() ? (before + after) / 2 : before;
  }
  return votes;
}

}  // namespace dnaperiod
