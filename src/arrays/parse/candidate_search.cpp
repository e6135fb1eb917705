#include "arrays/parse/candidate_search.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>

#include "arrays/parse/sites.hpp"
#include "arrays/units/drafts.hpp"
#include "arrays/units/identity.hpp"

namespace dnaperiod::arrays {
namespace {

/// However plain its make, a unit costs this part of its bases' cost.
constexpr Bits kLeastUnitCostPart = 32;
/// A unit of a lag is not tried where its rivals cost less than this for each base of one copy.
constexpr Bits kLeastStake = kBit / 2;
/// No unit beats another by more than this many times the evidence of its seed.
constexpr Bits kMostGainPerEvidence = 8;
/// What a sample must gain over its rivals for each base, if it may go on, and at most if it has a toll to
/// pay.
constexpr Bits kLeastRate = kBit / 16;
constexpr Bits kSureRate = kBit / 4;

/// Whether most of a fit lies in long exact matches, whatever becomes of the rest.
PORTABLE bool is_sharp(const Fit& fit) {
  constexpr Position kLongRun = 64;
  Position in_long_runs = 0;
  for (const Step step : fit.path) in_long_runs += step.matches >= kLongRun ? step.matches : 0;
  return 10 * in_long_runs > 6 * fit.range.length();
}

/// A unit that the text jumps about in may save much, but its length is no period. Nor is that of an outer
/// unit whose inner array has another length in each copy.
PORTABLE bool is_irregular(const Fit& fit, const Structure& structure) {
  return 4 * slipped_bases(fit, structure.monomer) > fit.range.length() ||
         (structure.is_outer() && identity(fit, structure.monomer) < 0.75);
}

/// The period against which a unit has a handicap. An outer unit has none against the array inside it.
PORTABLE Position competing_period(Position period, const Structure& structure, const Rival& rival) {
  if (structure.is_outer() || (structure.has_unique_part && rival.period == 0)) return period;
  return rival.period != 0 ? rival.period : structure.monomer;
}

/// Whether a sub-unit does so much worse than a unit, on their samples, that it has no chance on all copies.
PORTABLE bool is_outdone(const Fit& sub_unit, const Fit& unit) {
  // Costs of so many bases are compared. A unit fits its own few voters by chance, for half of what it costs.
  constexpr std::int64_t kBases = 1024;
  const auto cost = [](const Fit& fit, Bits extra) {
    return (fit.strand.rival_cost(fit.range) - fit.gain + extra) * kBases / (fit.range.length() + 1);
  };
  const Bits lead = handicap(unit.period(), sub_unit.period(), unit.grade) + kLeastRate;
  return cost(unit, unit.unit_cost() / 2) + lead * kBases < cost(sub_unit, 0) * 7 / 8;
}

}  // namespace

PORTABLE_ONCE std::vector<Candidate> CandidateSearch::find(const Text& text, std::vector<Chain> seeds) {
  const Strand strand = rivals_.start(text);
  ++round_;
  // The strongest go first, so that an array is described before the seeds inside it are looked at.
  std::ranges::sort(seeds, {}, [](const Chain& seed) {
    return std::tuple<Bits, Position, Position, Position, Position>(-seed.evidence, -seed.span(), seed.lag,
                                                                    seed.longest, seed.range.start);
  });
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    if (i == 0 || !seeds[i].is_twin_of(seeds[i - 1])) try_seed(strand, seeds[i]);
  }
  return std::exchange(found_, {});
}

PORTABLE void CandidateSearch::try_seed(const Strand& forward, const Chain& seed) {
  const Position lag = seed.lag;
  const Range whole = seed.range.within(forward.bounds());
  if (!is_worth_trying(forward, whole, seed)) return;
  const Strand strand = prefers_other_strand(forward, whole) ? forward.flipped() : forward;
  untried_.assign(1, strand.place(whole));
  for (bool is_whole = true; !untried_.empty(); is_whole = false) {
    const Range range = untried_.back();
    untried_.pop_back();
    if (!is_whole && !is_worth_trying(strand, range, seed)) continue;
    const std::optional<Range> site = choose_site(strand, range, seed);
    if (!site) continue;
    // The seed's own lag is known to match only somewhere in all of its range.
    std::optional<Draft> draft =
        draft_at(strand, *site, lag, is_whole && *site == range ? 0 : lag_tolerance(lag));
    add_untried(range, *site, lag, draft ? try_once(strand, std::move(*draft)) : Offer{});
  }
}

/// What a new candidate skips or stops at may be another array of that lag. Beside a failure, only a long
/// rest is worth another try. Each new range is shorter than the old one.
PORTABLE void CandidateSearch::add_untried(Range range, Range site, Position lag, const Offer& offer) {
  if (offer.is_kept) {
    found_.back().fit.walk([&](Step step, Position at, Position /*phase*/) {
      const Range skipped = range.within({at, at + step.inserted});
      if (skipped.length() >= kLeastTract && skipped != range) untried_.push_back(skipped);
    });
  }
  const bool is_at_site =
      offer.range && offer.range->within(site).length() > std::min(lag, site.length() / 4);
  const Range done = is_at_site ? *offer.range : site;
  const Position least = offer.is_kept ? 1 : longest_site(lag) / 2;
  for (const Range rest : {Range{range.start, done.start}, Range{done.end, range.end}}) {
    if (rest.length() >= least) untried_.push_back(rest);
  }
}

PORTABLE_ONCE bool CandidateSearch::is_worth_trying(const Strand& strand, Range range,
                                                    const Chain& seed) const {
  const Position lag = seed.lag;
  if (10 * range.length() < 14 * lag) return false;
  const Bits at_stake = strand.rival_cost(range) - opening_cost(lag) - lag * kLeastStake;
  return at_stake >= 0 &&
         std::min(at_stake, kMostGainPerEvidence * seed.evidence) >= rivals_.toll(strand, range, lag);
}

/// Seeds of neighbouring bins often share their longest match, and so their draft. Against the same rivals it
/// comes to the same end.
PORTABLE CandidateSearch::Offer CandidateSearch::try_once(const Strand& strand, Draft draft) {
  const Range copy{draft.position, draft.position + std::ssize(draft.unit)};
  Trial& trial = trials_[static_cast<std::size_t>(copy.end) % trials_.size()];
  if (trial.copy != copy || trial.round != round_) {
    trial.copy = copy;
    trial.round = round_;
    trial.offer = try_draft(strand, std::move(draft));
  }
  return trial.offer;
}

/// Fits the draft, and the shorter units that its unit seems to be made of. The shortest is offered first, so
/// a longer one must do better than it. Returns what became of the draft's own unit.
PORTABLE_ONCE CandidateSearch::Offer CandidateSearch::try_draft(const Strand& strand, Draft draft) {
  for (Strand sampled = strand; std::optional<Sample> sample = fitter_.sample(sampled, draft);) {
    const Fit& fit = sample->fit;
    if (!ladder_.empty() &&
        (5 * fit.period() > 4 * ladder_.back().fit.period() || is_outdone(fit, ladder_.front().fit)))
      break;
    std::optional<Draft> shorter = anatomy_.sub_unit(fit);
    ladder_.push_back(std::move(*sample));
    if (!shorter) break;
    draft = std::move(*shorter);
    sampled = strand.without_rivals();
  }
  Offer last;
  for (; !ladder_.empty(); ladder_.pop_back()) {
    Fit& fit = ladder_.back().fit;
    const bool is_drafted = ladder_.size() == 1;
    fit.strand = strand;
    if ((last.is_kept || !is_drafted) && strand.has_rival(fit.range)) fit.trim();
    last = offer(std::move(ladder_.back()), last, is_drafted);
  }
  return last;
}

PORTABLE bool CandidateSearch::is_worth_completing(const Sample& sample) const {
  const Fit& fit = sample.fit;
  const Bits surplus = fit.gain - opening_cost(fit.period());
  const Bits by_chance = std::min(fit.unit_cost(), fit.copy_cost()) / 2;
  if (sample.is_cut_short)
    return surplus > (fit.strand.has_rival(fit.range) ? by_chance + fit.range.length() * kLeastRate : 0);
  return surplus > by_chance &&
         surplus > by_chance + std::min(rivals_.toll(fit.strand, fit.range, fit.period()),
                                        fit.range.length() * kSureRate);
}

/// Keeps a unit if it gains more than its price and its toll, and more than its sub-unit, which was offered
/// last.
PORTABLE_ONCE CandidateSearch::Offer CandidateSearch::offer(Sample sample, const Offer& sub_unit,
                                                            bool is_drafted) {
  if (!is_worth_completing(sample)) return {std::nullopt, false, sub_unit.surplus};
  Claim claim = fitter_.complete(std::move(sample));
  const Fit& fit = claim.won;
  const Position period = fit.period();
  if (period > max_period_ || !fit.has_enough_copies()) return {};
  const Bits surplus = fit.gain - opening_cost(period);
  const Bits spelled_out = fit.unit_cost();
  const Offer refused{fit.range, false, std::max(sub_unit.surplus, surplus - spelled_out)};
  const Bits spare = surplus - sub_unit.surplus - rivals_.toll(fit.strand, fit.range, period);
  if (spare <= std::min(spelled_out, fit.copy_cost()) / 4) return refused;

  const Structure structure = anatomy_.structure(fit.unit);
  if (is_irregular(fit, structure)) return {fit.range, false, sub_unit.surplus};
  const Bits unit_cost = std::max(spelled_out - structure.saving, spelled_out / kLeastUnitCostPart);
  const Position shorter = competing_period(period, structure, rivals_.at(fit.place().middle()));
  if (spare <= unit_cost + handicap(period, shorter, fit.grade) * fit.range.length()) return refused;
  const Range won = fit.range;
  keep(std::move(claim), opening_cost(period) + unit_cost, structure, is_drafted);
  return {won, true};
}

PORTABLE void CandidateSearch::keep(Claim claim, Bits price, const Structure& structure, bool is_drafted) {
  const Fit& won = claim.won;
  const Range core = won.place();
  const std::size_t grade = won.grade;
  const bool had_rivals = claim.whole || won.strand.has_rival(won.range);
  const Bits each_base = structure.has_unique_part ? 0 : handicap(won.period(), structure.monomer, grade);
  const bool has_variants = is_drafted && each_base > 0 && is_sharp(won);
  rivals_.add(won, price, {core, won.period(), structure.monomer == won.period(), has_variants});
  ++round_;
  // The parse should be free to use the unit where it only ties with its rivals.
  if (claim.whole) claim.won = std::move(*claim.whole);
  Fit& fit = claim.won;
  fit.strand = fit.strand.without_rivals();
  if (had_rivals) fit.trim(grade + 1, grade);
  found_.push_back({std::move(fit), price, core, structure.monomer, each_base});
}

}  // namespace dnaperiod::arrays
