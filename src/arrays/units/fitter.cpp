#include "arrays/units/fitter.hpp"

#include <algorithm>
#include <utility>

#include "arrays/units/drafts.hpp"
#include "arrays/units/votes.hpp"

namespace dnaperiod::arrays {
namespace {

/// A sample has so many copies on each side of the draft, and at least so many bases.
constexpr Position kSampleCopies = 6;
constexpr Position kLeastSample = 300;
constexpr int kMostVotes = 3;
/// What a draft must gain beyond its own copy, and the tenths of copies that it must have, to be voted on.
constexpr Bits kLeastPromise = 10 * kBit;
constexpr Position kLeastDraftTenths = 16;

/// Without rivals, a window grows by so many times its length on each side, until it has so many copies to
/// vote.
constexpr Position kGrowthAlone = 4;
constexpr Position kAmpleVoters = 50;
constexpr Position kLongArray = 50'000;

/// Whether a fit might have gone on if it had seen more than a window of the strand.
PORTABLE bool is_cut_short(const Fit& fit, Range window, const Strand& strand) {
  const Range wanted =
      fit.range.widened(2 * std::min(fit.range.length(), kMaxInsertion)).within(strand.bounds());
  return wanted.start < window.start || wanted.end > window.end;
}

/// Whether most of a copy is well described, and a part of it not at all.
PORTABLE bool may_be_outer(const Strand& strand, Range copy) {
  constexpr Position kPart = 20;
  copy = copy.within(strand.bounds());
  if (copy.length() < 10 * kPart || 2 * strand.rival_cost(copy) > strand.plain_cost(copy)) return false;
  for (Position at = copy.start; at + 2 * kPart <= copy.end; at += kPart) {
    if (!strand.has_rival({at, at + 2 * kPart})) return true;
  }
  return false;
}

PORTABLE Range next_window(const Fit& won, bool is_cut_short) {
  const Position length = won.range.length();
  if (!is_cut_short || won.strand.has_rival(won.range)) return won.range.widened(2 * length);
  if (length > kAmpleVoters * won.period()) return won.strand.bounds();
  return won.range.widened(kGrowthAlone * std::max(length, kMaxInsertion));
}

PORTABLE bool has_second_copy(const Fit& fit) {
  return 10 * fit.aligned() >= kLeastDraftTenths * fit.period();
}

PORTABLE bool is_promising(const Fit& fit, const Draft& draft) {
  const Range own = fit.range.within({draft.position, draft.position + fit.period()});
  const Bits free = own.length() > 0 ? fit.strand.rival_cost(own) : 0;
  return fit.gain - free + own.length() * kGrades[fit.grade].match >= kLeastPromise && has_second_copy(fit);
}

}  // namespace

PORTABLE_ONCE bool Fitter::improve(Fit& fit, const std::optional<Draft>& other, Range window) {
  if (!other) return false;
  Fit next = aligner_.align(fit.strand.within(window), *other, kDraftGrades);
  if (next.gain - next.unit_cost() <= fit.gain - fit.unit_cost()) return false;
  next.strand = fit.strand;
  fit = std::move(next);
  return true;
}

PORTABLE_ONCE std::optional<Sample> Fitter::sample(const Strand& strand, const Draft& draft) {
  const Range first_copy{draft.position, draft.position + std::ssize(draft.unit)};
  const Range window = first_copy.widened(std::max(kSampleCopies * first_copy.length(), kLeastSample));
  // An outer unit gains in only one part of each copy, and its draft loses in the rest. It meets its rivals
  // later.
  const Strand sampled = may_be_outer(strand, first_copy) ? strand.without_rivals() : strand;
  Fit fit = aligner_.explore(sampled.within(window), draft, kDraftGrades);
  if (!has_second_copy(fit)) return std::nullopt;
  fit.trim(kDraftGrades);
  fit.strand = sampled;
  if (!is_promising(fit, draft)) return std::nullopt;
  improve(fit, typical_copy(fit), window);
  // A unit that is still poor gains much from each round of votes, and a good one nothing.
  for (int round = 0; round < kMostVotes; ++round) {
    const Bits before = fit.gain;
    if (!improve(fit, vote(fit), window) || fit.gain - before < fit.gain / 8) break;
  }
  const bool goes_on = is_cut_short(fit, window, strand);
  fit.strand = strand;
  if (fit.grade >= kUnitGrades || sampled.has_rival(fit.range) != strand.has_rival(fit.range)) fit.trim();
  return Sample{std::move(fit), goes_on};
}

// An alignment against rivals stops wherever they do as well for a while. So the unit is aligned as if it had
// none, in a window that grows for as long as the part that it wins does.
PORTABLE_ONCE Claim Fitter::complete(Sample sample) {
  Claim claim{std::move(sample.fit), std::nullopt};
  Fit& won = claim.won;
  const Strand strand = won.strand;
  if (!sample.is_cut_short && !strand.has_rival(won.range.widened(kShortGap))) return claim;
  std::optional<Draft> voted;
  for (bool goes_on = true; goes_on || voted;) {
    const Position length = won.range.length();
    const Range window = next_window(won, sample.is_cut_short);
    Fit whole =
        aligner_.align(strand.without_rivals().within(window), voted ? *voted : draft_of(won), kUnitGrades);
    whole.strand = strand;
    std::optional<Fit> part;
    if (strand.has_rival(whole.range)) part.emplace(whole).trim();
    if ((part ? part->gain : whole.gain) < won.gain) break;
    if (part) {
      won = std::move(*part);
      claim.whole = std::move(whole);
    } else {
      won = std::move(whole);
      claim.whole = std::nullopt;
    }
    if (4 * won.range.length() < 5 * length) break;
    const Range wanted = won.range.widened(length).within(strand.bounds());
    goes_on = wanted.within(window) != wanted;
    // A long array is not aligned again for the sake of a few near ties.
    voted = vote(won, won.range.length() > kLongArray ? std::ssize(won.path) / 32 : 0);
  }
  return claim;
}

}  // namespace dnaperiod::arrays
