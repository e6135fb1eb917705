#include "arrays/align/follower.hpp"

#include <bit>
#include <cstdint>
#include <optional>
#include <span>

namespace dnaperiod::arrays {
namespace {

/// From this period on, a gap can leave the band on a wrong phase that still fits.
constexpr Position kLeastJumpPeriod = 48;
/// So many substitutions more than usual make the band look for another phase.
constexpr Position kSurprise = 6;
/// That phase must match in so many more bases of a window.
constexpr Position kBetterBy = 4;

/// A mismatch with so many matches after it is a substitution, and needs no band.
constexpr Position kCleanAfter = 12;
/// The gain is looked at after so many matches at most.
constexpr Position kLongestGlide = 512;
/// A step's count of matches is kept far from overflowing.
constexpr std::int32_t kMostMatches = 1 << 30;

/// Moves an anchor, whose phase is in the ring's turn, over exact matches. Returns whether a mismatch stopped
/// it.
PORTABLE bool skip_matches(const Strand& strand, const Ring& ring, Anchor& at) {
  const Position end = strand.bounds().end;
  std::uint64_t unequal = 0;
  for (const Position stop = std::min(at.position + kLongestGlide, end);
       unequal == 0 && at.position < stop;) {
    unequal = strand.eight_codes(at.position) ^ eight_bytes(ring.codes() + at.phase);
    const Position count = std::min<Position>(std::countr_zero(unequal) / 8, end - at.position);
    at = {at.position + count, ring.in_turn(at.phase + count)};
  }
  return unequal != 0;
}

PORTABLE bool stands_alone(const Strand& strand, const Ring& ring, Anchor mismatch) {
  const auto eight_match = [&](Position after) {
    return strand.eight_codes(mismatch.position + after) ==
           eight_bytes(ring.codes() + mismatch.phase + after);
  };
  return mismatch.position + kCleanAfter < strand.bounds().end && eight_match(1) &&
         eight_match(kCleanAfter - 7);
}

}  // namespace

PORTABLE void Follower::start(Position period, std::size_t grades) {
  period_ = period;
  grades_ = grades;
  bases_ = 0;
  edits_ = 0;
}

// Twice the rate so far, which starts at a tenth, and 4% more.
PORTABLE_ONCE Position Follower::usual_edits() const {
  return std::min(kHopeless, 40 + scaled(edits_ + 3, 2000, bases_ + 30));
}

// A longer unit may have a longer bad stretch. The limit keeps the band from crossing a whole insertion.
PORTABLE Bits Follower::drop() const {
  return kBit * (std::min<Position>(8 + period_ / 2, 24) + std::min<Position>(period_ / 8, 150));
}

PORTABLE_ONCE bool Follower::fits_better_elsewhere(const Strand& strand, Track& track) const {
  const Anchor here = band_.front();
  const std::optional<Anchor> other = track.index.find(strand, {here.position, here.position + Band::kLanes});
  if (!other) return false;
  const Position phase = (here.phase + other->position - here.position) % period_;
  const Position apart = wrapped(other->phase - phase, period_);
  if (std::min(apart, period_ - apart) < Band::kLanes / 2) return false;
  const Position matches = track.index.matches(strand, *other);
  return matches >= track.index.matches(strand, {other->position, phase}) + kBetterBy &&
         100 * matches >= UnitIndex::kWindow * (100 - usual_edits() / 10);
}

/// Goes along one diagonal, for as long as mismatches stand alone. False if that ends the run.
PORTABLE bool Follower::glide(const Strand& strand, const Ring& ring, Watch& watch, Run& run) {
  Anchor at = run.end;
  bool goes_on = true;
  for (Position edits = 0; goes_on;) {
    const Position start = at.position - edits;
    const bool is_stopped = skip_matches(strand, ring, at);
    const Range passed{start, at.position};
    run.path.back().matches += static_cast<std::int32_t>(passed.length() - edits);
    bases_ += passed.length();
    goes_on = watch.note(strand.rival_cost(passed), passed.length(), edits * Watch::kSubstitution).is_alive &&
              at.position < strand.bounds().end;
    if (passed.length() - edits >= Band::kLanes) watch.surprise = 0;
    edits = Position{is_stopped};
    if (!is_stopped) {
      if (run.path.back().matches >= kMostMatches) run.path.emplace_back();
      continue;
    }
    if (!goes_on || !stands_alone(strand, ring, at)) break;
    run.path.push_back(Step::of(1, 1, 0));
    ++edits_;
    at = {at.position + 1, ring.in_turn(at.phase + 1)};
  }
  run.end = {at.position, at.phase % period_};
  return goes_on;
}

PORTABLE void Follower::take_trace(const Strand& strand, bool to_front, Run& run) {
  // The last step may grow, so it is counted again.
  const std::size_t first = run.path.size();
  const Position counted = run.path.back().matches;
  band_.trace(strand, to_front, run.path);
  Position bases = run.path[first - 1].matches - counted;
  Position phase = run.end.phase + bases;
  for (const Step step : std::span(run.path.begin() + first, run.path.end())) {
    bases += step.text_length();
    phase += step.unit_length();
    edits_ += edits_in(step);
  }
  bases_ += bases;
  run.end = {run.end.position + bases, phase % period_};
}

PORTABLE_ONCE void Follower::follow(const Strand& strand, Track& track, Anchor from, bool may_jump,
                                    Run& run) {
  Watch watch(grades_, drop());
  if (may_jump && period_ >= kLeastJumpPeriod) watch.surprise_limit = kSurprise * Watch::kSubstitution;
  run.path.assign(1, {});
  run.end = from;
  Band::Stop stop = Band::Stop::kPaused;
  while (stop == Band::Stop::kPaused && glide(strand, track.ring, watch, run)) {
    watch.usual_penalty = 16 * Band::kRows * Watch::kSubstitution * usual_edits() / 1000;
    band_.start(track.ring, run.end);
    while ((stop = band_.advance(strand, watch)) == Band::Stop::kSurprised &&
           !fits_better_elsewhere(strand, track))
      watch.surprise /= 2;
    take_trace(strand, stop == Band::Stop::kPaused || stop == Band::Stop::kSurprised, run);
  }
  run.is_surprised = stop == Band::Stop::kSurprised;
  const ByGrade& gains = run.is_surprised ? watch.gains() : watch.best_gains();
  // A grade that is not in use must never be the best.
  for (std::size_t g = 0; g < kDraftGrades; ++g)
    run.gains[g] = g < grades_ ? gains.at(g) : -kBit * kMaxInsertion;
}

}  // namespace dnaperiod::arrays
