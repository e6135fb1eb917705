#include "periods/period_caller.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>

#include "periods/chance.hpp"
#include "periods/faint_peak.hpp"
#include "periods/hidden_peak.hpp"
#include "periods/homopolymer.hpp"
#include "periods/peak_family.hpp"
#include "periods/peak_search.hpp"
#include "periods/peak_votes.hpp"

namespace dnaperiod {
namespace {

/// Two copies put their peak at half the length; this leaves room for a second copy that is cut short.
constexpr double kMaxLagShare = 0.6;

/// Enough to fill the list even if most rounds find a known array, or a period too short to report.
constexpr int kMaxRounds = 16;

/// A peak with this share of the period's area is listed even if nothing else bears it out.
constexpr double kRivalShare = 0.5;

/// The rate above the baseline, over the width of a peak.
struct Excess {
  double strength = 0;
  double score = 0;
};

Excess excess_over(const LagSums& sums, Band band, double baseline) {
  const double excess = sums.rate(band) - baseline;
  if (excess <= 0) return {};
  return {.strength = std::min(1.0, excess * band.width() / (1 - baseline)),
          .score = excess / chance_deviation(baseline, sums.pairs(band))};
}

/// A band around a sharp summit may take in troughs; then the summit alone is the peak.
Excess excess_at(const LagSums& sums, const Peak& peak) {
  const double baseline = sums.baseline(peak.lag);
  const Excess band = excess_over(sums, sums.clip(peak.band()), baseline);
  const Excess summit = excess_over(sums, {peak.lag, peak.lag}, baseline);
  return summit.strength > band.strength ? summit : band;
}

/// The share of the region that a period explains. Its area understates that, since one lag in every period
/// raises the baseline.
double coverage(const Peak& period) {
  return period.area * (period.lag - double{period.area}) / std::max(1, period.lag - 1);
}

/// Whether three or more copies fill the region without a fault. Fewer may hide their faults by chance.
bool is_flawless(const LagSums& sums, const Peak& peak) {
  const double pairs = sums.pairs({peak.lag, peak.lag});
  return is_exact(sums, peak.lag) && pairs >= 2 * peak.lag - 1 && 2 * pairs >= sums.pairs({1, 1});
}

}  // namespace

PeriodCall PeriodCaller::call(const LagCounts& counts, const TileVotes& votes, std::uint64_t length,
                              std::uint32_t min_period) {
  if (min_period > counts.max_lag()) return {};
  const auto shortest = static_cast<Lag>(min_period);
  sums_.assign(counts);
  sums_.assign_votes(votes);
  const auto last_lag =
      static_cast<Lag>(std::min<double>(sums_.max_lag(), kMaxLagShare * static_cast<double>(length)));
  find_peaks(sums_, shortest, last_lag, peaks_);
  const Family best = best_family(shortest, last_lag);

  PeriodCall call;
  const double run_strength = shortest <= 1 ? homopolymer_strength(sums_) : 0;
  if (kRivalShare * run_strength > best.period.area) {
    call = {.top_periods = {1}, .monomer = 1, .strength = run_strength, .score = {}};
  } else if (best.period.lag > 0) {
    // A comb's first tooth may lie in the shadow of lag 1. Its highest one then stands in for it.
    const Lag period = reported_lag(best.period, shortest);
    const Excess own = excess_at(sums_, period == best.period.lag ? best.period : Peak{.lag = period});
    const Excess excess = own.strength > 0 ? own : excess_at(sums_, best.period);
    call = {.top_periods = {static_cast<std::uint32_t>(period)},
            .monomer = static_cast<std::uint32_t>(std::min(period, best.monomer)),
            .strength = excess.strength,
            .score = excess.score};
  }
  if (call.period() != 0) list_units(shortest, call.top_periods);
  return call;
}

Lag PeriodCaller::reported_lag(const Peak& unit, Lag min_period) const {
  const Lag lag = comb_unit(sums_, unit);
  return lag >= min_period ? lag : unit.lag;
}

std::span<const float> PeriodCaller::excess(const LagCounts& counts) {
  sums_.assign(counts);
  excess_.assign(counts.pairs.size(), std::numeric_limits<float>::quiet_NaN());
  for (Lag lag = 1; lag <= sums_.max_lag(); ++lag) {
    if (counts.pairs[lag] > 0)
      excess_[lag] = static_cast<float>(sums_.rate({lag, lag}) - sums_.baseline(lag));
  }
  return excess_;
}

PeriodCaller::Family PeriodCaller::best_family(Lag min_period, Lag last_lag) {
  units_.clear();
  Family best;
  const auto add_next = [&] {
    const std::size_t known = units_.size();
    const Family family = add_family(min_period, last_lag);
    if (family.period.lag < min_period || coverage(family.period) <= coverage(best.period)) return;
    // A variant of a known array is listed, but that array's period has been chosen.
    const auto is_parent = [&](const Peak& unit) {
      return unit.lag >= min_period && echoes(sums_, family.period, unit);
    };
    if (std::ranges::none_of(std::span(units_).first(known), is_parent)) best = family;
  };

  pending_ = peaks_;
  for (int round = 0; round < kMaxRounds && !pending_.empty(); ++round) add_next();
  if (units_.empty()) return best;
  if (const auto hidden = find_hidden_peak(sums_, units_, last_lag)) {
    pending_ = {*hidden};
    add_next();
  }
  return best;
}

PeriodCaller::Family PeriodCaller::add_family(Lag min_period, Lag last_lag) {
  const auto top = std::ranges::max_element(pending_, {}, &Peak::merit);
  const Peak period = period_of(*top);
  pending_.erase(top);
  if (is_known(period) || excess_at(sums_, period).strength == 0 || is_scatter(sums_, period, last_lag))
    return {};

  const std::size_t known = units_.size();
  add_sub_units(sums_, peaks_, period, units_);
  units_.push_back(period);
  const auto units = std::span(units_).subspan(known);
  settle(period, units);
  const auto monomer = std::ranges::find_if(units, [&](const Peak& unit) { return unit.lag >= min_period; });
  return {.period = period, .monomer = monomer != units.end() ? monomer->lag : period.lag};
}

Peak PeriodCaller::period_of(const Peak& top) const {
  const auto flawless =
      std::ranges::find_if(pending_, [&](const Peak& peak) { return is_flawless(sums_, peak); });
  if (flawless != pending_.end()) return *flawless;
  const Peak period = elect(sums_, pending_, fold(sums_, pending_, top));
  // A second array that lies on a multiple of a known unit folds along with it.
  return is_known(period) ? top : period;
}

bool PeriodCaller::is_known(const Peak& period) const {
  if (units_.empty()) return false;
  const Peak root = fold(sums_, peaks_, period);
  return std::ranges::any_of(units_, [&](const Peak& unit) {
    return are_neighbours(period, unit) || (are_neighbours(root, unit) && !stands_alone(sums_, period, unit));
  });
}

void PeriodCaller::settle(const Peak& period, std::span<const Peak> units) {
  const bool tiles_vote = has_witnesses(sums_, period);
  // An array also leaves stray peaks, from its indels and inserts. Another period needs evidence of its own:
  // votes, or where tiles are too noisy or too long to give any, a second peak or a rival's size.
  const auto is_stray = [&](const Peak& peak) {
    if (has_witnesses(sums_, peak)) return false;
    if (tiles_vote && peak.lag > period.lag) return true;
    return peak.area < kRivalShare * period.area && !recurs(sums_, peak);
  };
  std::erase_if(pending_, [&](const Peak& peak) {
    return is_stray(peak) ||
           std::ranges::any_of(units, [&](const Peak& unit) { return accounts_for(sums_, unit, peak); });
  });
}

void PeriodCaller::list_units(Lag min_period, TopPeriods& top_periods) {
  std::ranges::stable_sort(units_, std::greater{},
                           [&](const Peak& unit) { return excess_at(sums_, unit).strength; });
  std::size_t listed = 1;
  for (const Peak& unit : units_) {
    const auto lag = static_cast<std::uint32_t>(reported_lag(unit, min_period));
    const bool is_new = std::ranges::find(top_periods, lag) == top_periods.end();
    if (is_new && unit.lag >= min_period && listed < top_periods.size()) top_periods[listed++] = lag;
  }
}

}  // namespace dnaperiod
