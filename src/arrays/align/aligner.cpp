#include "arrays/align/aligner.hpp"

#include <algorithm>
#include <utility>

namespace dnaperiod::arrays {
namespace {

/// Anchors that may lead nowhere before a side is given up.
constexpr int kMostFalseAnchors = 3;
/// The first k-mer of the unit may come this long after the end of an insertion.
constexpr Position kAnchorDelay = 24;
/// A draft must gain this much beyond its own copy to be worth a search past its ends.
constexpr Bits kLeastGainToBridge = 40 * kBit;
/// Across jumps, a side may fall this much further below its best, and the longer it is, the further.
constexpr Bits kLeastPatience = 20 * kBit;
constexpr Bits kMostPatience = 520 * kBit;

/// A place on a path, after some of its steps.
struct Mark {
  std::size_t steps;
  Anchor end;
};

PORTABLE void go_back(Run& run, const Mark& mark) {
  run.path.resize(mark.steps);
  run.end = mark.end;
}

/// Where a run ends without the tail that has most edits beyond that rate. The first `kept` steps stay.
PORTABLE_ONCE Mark before_poor_tail(const Run& run, std::size_t kept, Position per_thousand,
                                    Position period) {
  constexpr Position kPastAllDoubt = 8'000;
  Mark here{run.path.size(), run.end};
  Mark best = here;
  Position excess = 0;
  Position worst = 0;
  while (here.steps > kept && excess > worst - kPastAllDoubt &&
         run.end.position - here.end.position < kMaxInsertion) {
    const Step step = run.path[--here.steps];
    here.end = {here.end.position - step.text_length(), here.end.phase - step.unit_length()};
    excess += 1000 * edits_in(step) - per_thousand * step.text_length();
    if (excess <= worst) continue;
    worst = excess;
    best = here;
  }
  best.end.phase = wrapped(best.end.phase, period);
  return best;
}

/// What another unit describes is no insertion.
PORTABLE bool is_at_rival(const Strand& strand, Position at) {
  const Range next = strand.bounds().within({at, at + 32});
  return 4 * strand.rival_cost(next) < 3 * strand.plain_cost(next);
}

}  // namespace

/// Looks for the unit within `reach` of a junction. If going on from there pays, the result is the jump, and
/// the path after it is in back_ and forth_.
PORTABLE std::optional<Step> Aligner::find_bridge(const Side& side, Anchor junction, Position reach) {
  const Position period = side.ahead.ring.period();
  const Position reached = side.run.end.position;
  Position from = side.run.is_surprised ? reached : std::max(junction.position, reached - Band::kLanes);
  const Position last = std::max(junction.position + reach + kAnchorDelay, reached + Band::kLanes);
  for (int tries = 0; tries < kMostFalseAnchors; ++tries) {
    const std::optional<Anchor> anchor = side.ahead.index.find(side.strand, {from, last});
    if (!anchor) break;
    const Strand between = side.strand.within({junction.position, anchor->position}).flipped();
    follower_.follow(between, side.behind, {-anchor->position, wrapped(-anchor->phase, period)}, false,
                     back_);
    go_back(back_, before_poor_tail(back_, 1, poor_rate(side.run), period));
    const Position inserted = -back_.end.position - junction.position;
    const Position deleted = wrapped(-back_.end.phase - junction.phase, period);
    if (inserted > reach) break;
    follower_.follow(side.strand, side.ahead, *anchor, true, forth_);
    const bool pays =
        forth_.is_surprised || back_.gain() + forth_.gain() > jump_cost(inserted, deleted, period);
    if (pays && forth_.end.position > reached) return Step::of(inserted, deleted, 0);
    from = std::max(forth_.end.position, anchor->position + 1);
  }
  return std::nullopt;
}

/// Carries a side across its gaps. An insertion stands only if the array is at least as long on both sides.
PORTABLE_ONCE void Aligner::extend(const Side& side, Position array_start) {
  Run& run = side.run;
  const Position period = side.ahead.ring.period();
  Mark sure{};                      // before the first insertion that is not yet outweighed
  Position needed = array_start;    // where the run must get to, to outweigh them all
  std::size_t steps_to_bridge = 1;  // up to the latest jump
  Gains deficits{};                 // how far each grade is below its best
  while (run.end.position < side.strand.bounds().end) {
    const Bits patience = std::min(kLeastPatience + run.end.position - array_start, kMostPatience);
    if (std::ranges::min(deficits) > follower_.drop() + patience) break;
    if (!run.is_surprised && is_at_rival(side.strand, run.end.position)) break;
    const Mark junction = before_poor_tail(run, steps_to_bridge, poor_rate(run), period);
    const Position at = junction.end.position;
    const Position owed = std::max<Position>(0, needed - at);
    if (const auto jump = find_bridge(side, junction.end, std::min(kMaxInsertion, at - array_start) - owed)) {
      if (owed == 0) sure = junction;
      array_start += jump->inserted;
      needed = at + owed + 2 * Position{jump->inserted};
      go_back(run, junction);
      reverse(back_.path);
      back_.path.front() = Step::of(jump->inserted, jump->deleted, back_.path.front().matches);
      steps_to_bridge = run.path.size() + std::size_t{jump->has_edit()};
      append(run.path, back_.path);
      const Bits cost = jump_cost(jump->inserted, jump->deleted, period);
      for (std::size_t g = 0; g < deficits.size(); ++g) deficits[g] += cost - back_.gains[g];
    } else if (run.is_surprised) {
      follower_.follow(side.strand, side.ahead, run.end, true, forth_);
    } else {
      break;
    }
    append(run.path, forth_.path);
    for (std::size_t g = 0; g < deficits.size(); ++g)
      deficits[g] = std::max<Bits>(0, deficits[g] - forth_.gains[g]);
    run.end = forth_.end;
    run.is_surprised = forth_.is_surprised;
  }
  if (sure.steps != 0 && before_poor_tail(run, steps_to_bridge, kHopeless, period).end.position < needed)
    go_back(run, sure);
}

PORTABLE_ONCE Fit Aligner::explore(const Strand& strand, const Draft& draft, std::size_t grades) {
  const Position period = std::ssize(draft.unit);
  follower_.start(period, grades);
  tracks_[0].assign(draft.unit);
  tracks_[1].assign(reverse_complement(draft.unit));

  const Side right{strand, tracks_[0], tracks_[1], right_};
  const Side left{strand.flipped(), tracks_[1], tracks_[0], left_};
  follower_.follow(right.strand, right.ahead, {draft.position, 0}, true, right_);
  follower_.follow(left.strand, left.ahead, {-draft.position, 0}, true, left_);
  const Bits own_copy = strand.rival_cost(strand.bounds().within({draft.position, draft.position + period}));
  if (right_.is_surprised || left_.is_surprised ||
      right_.gain() + left_.gain() >= own_copy + kLeastGainToBridge) {
    extend(right, -before_poor_tail(left_, 1, kHopeless, period).end.position);
    extend(left, -before_poor_tail(right_, 1, kHopeless, period).end.position);
  }

  reverse(left_.path);
  Fit fit{
      strand, draft.unit, {-left_.end.position, right_.end.position}, wrapped(-left_.end.phase, period), {}};
  fit.path.reserve(left_.path.size() + right_.path.size());
  append(fit.path, left_.path);
  append(fit.path, right_.path);
  return fit;
}

}  // namespace dnaperiod::arrays
