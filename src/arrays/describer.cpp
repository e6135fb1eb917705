#include "arrays/describer.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <utility>

#include "arrays/array_ends.hpp"
#include "arrays/consensus.hpp"
#include "arrays/draft_unit.hpp"
#include "arrays/nested_search.hpp"

namespace dnaperiod::arrays {
namespace {

/// Unrelated sequence diverges from any unit by more than the first of these, and few arrays by the second.
constexpr double kChanceDivergence = 0.4;
constexpr double kDoubtfulDivergence = 0.33;

/// A unit of few copies fits them better than it deserves, by a factor of up to 1 + this / copies.
constexpr double kOverfit = 1.5;

/// A misfit is an array of its own if it has this many copies, and its own unit takes this share of the
/// edits, and this many fewer per position.
constexpr Position kMinPartCopies = 4;
constexpr double kOwnEditShare = 0.5;
constexpr double kMinOwnGain = 0.05;

/// So is one that has a shorter period and is this much more diverged, as monomeric satellite is beside its
/// higher-order array.
constexpr double kOlderDivergence = 0.12;

/// What prints as 2.0.
constexpr double kMinCopies = 1.9501;

/// A few changed bases at its ends make an array of just two copies look up to this much shorter.
constexpr Position kMaxShortfall = 8;

/// Up to this divergence, the length of a consensus is surer than the summit of a peak that indels have
/// smeared. Beyond it, a consensus easily gains or loses one base in this many.
constexpr double kFaithfulDivergence = 0.06;
constexpr Position kLengthDivisor = 32;

/// By more than copies of one unit differ.
bool is_much_shorter(Position length, Position other) { return 3 * length < 2 * other; }

/// Whether a misfit, whose own unit is `own`, is no part of the array beside it, whose unit is `outer`.
bool stands_apart(std::span<const Word> words, Range misfit, const Consensus& own, const Consensus& outer) {
  const Position own_period = std::ssize(own.unit);
  const Position outer_period = std::ssize(outer.unit);
  const double foreign = measure_divergence(words, misfit, outer.unit);
  if (foreign > kChanceDivergence && misfit.length() > 2 * std::max(kMaxInsertion, outer_period)) return true;
  if (own_period == 0 || misfit.length() < kMinPartCopies * own_period) return false;
  return own.divergence <= std::min(kOwnEditShare * foreign, foreign - kMinOwnGain) ||
         (is_much_shorter(own_period, outer_period) && own.divergence <= kChanceDivergence &&
          foreign >= outer.divergence + kOlderDivergence);
}

std::uint32_t period_of(const Consensus& consensus, const PeriodCall& call, std::uint32_t max_period) {
  const auto length = static_cast<std::uint32_t>(consensus.unit.size());
  if (consensus.divergence <= kFaithfulDivergence && length <= max_period) return length;
  return std::abs(Position{length} - call.period()) <= call.period() / kLengthDivisor ? call.period()
                                                                                      : length;
}

/// Gives an array of nearly two copies the benefit of the doubt.
Range widened(Range range, Range room, Position period) {
  const auto needed = static_cast<Position>(std::ceil(kMinCopies * static_cast<double>(period)));
  const Position shortfall = needed - range.length();
  if (shortfall <= 0 || shortfall > kMaxShortfall || room.length() < needed) return range;
  const Position start = std::clamp(range.start - shortfall / 2, room.start, room.end - needed);
  return {start, start + needed};
}

}  // namespace

Describer::Part Describer::make_part(const Candidate& candidate, Range range, Range room) {
  const std::span<const Word> words = candidate.sequence.words();
  Part part{range, room, caller_.call(words, range, candidate.span.longest_lag), "", {}};
  if (part.call.period() != 0) {
    part.draft = draft_unit(words, range, part.call.period());
    part.consensus = find_consensus(words, range, part.draft);
  }

  // The lag of the search is a second opinion. In a short or noisy array the histogram may show nothing, only
  // a repeat inside the unit, or a multiple that fits no better.
  const Position lag = candidate.span.lag;
  const Position period = std::ssize(part.consensus.unit);
  const bool has_failed = part.consensus.divergence > kDoubtfulDivergence;
  if (is_much_shorter(lag, range.length()) && (has_failed || is_much_shorter(lag, period))) {
    std::string draft = draft_unit(words, range, lag);
    Consensus other = find_consensus(words, range, draft);
    const double overfit = has_failed ? 1 : 1 + kOverfit * ratio(period, range.length());
    if (other.divergence <= overfit * part.consensus.divergence) {
      part.draft = std::move(draft);
      part.consensus = std::move(other);
    }
  }
  return part;
}

std::vector<Describer::Part> Describer::split(const Candidate& candidate, const Part& whole) {
  const std::span<const Word> words = candidate.sequence.words();
  // A consensus might be a blend of two arrays, and fit both alike. The draft comes from one of them.
  const auto misfit = whole.draft.empty() ? std::nullopt : find_misfit(words, whole.range, whole.draft);
  if (!misfit) return {};
  const auto part_in = [&](Range range) {
    return make_part(candidate, range,
                     {range.start == whole.range.start ? whole.room.start : range.start,
                      range.end == whole.range.end ? whole.room.end : range.end});
  };
  std::vector<Part> parts;
  if (misfit->start > whole.range.start) parts.push_back(part_in({whole.range.start, misfit->start}));
  if (misfit->end < whole.range.end) parts.push_back(part_in({misfit->end, whole.range.end}));
  const Part inner = part_in(*misfit);
  const auto is_apart = [&](const Part& outer) {
    return !outer.draft.empty() && stands_apart(words, *misfit, inner.consensus, outer.consensus);
  };
  if (std::ranges::none_of(parts, is_apart)) return {};
  parts.insert(parts.begin() + (misfit->start > whole.range.start ? 1 : 0), inner);
  return parts;
}

std::optional<TandemArray> Describer::finish(const Candidate& candidate, const Part& part) const {
  const std::span<const Word> words = candidate.sequence.words();
  const Consensus& consensus = part.consensus;
  if (consensus.divergence > kChanceDivergence) return std::nullopt;
  const std::uint32_t period = period_of(consensus, part.call, settings_.max_period);
  if (period < settings_.min_period || period > settings_.max_period) return std::nullopt;
  const bool has_monomer = part.call.monomer != 0 && is_much_shorter(part.call.monomer, period) &&
                           is_much_shorter(part.call.monomer, part.call.period());
  const Range range = widened(refine_ends(words, part.range, part.room, consensus), part.room, period);
  TandemArray array{.start = static_cast<std::uint64_t>(candidate.origin + range.start),
                    .end = static_cast<std::uint64_t>(candidate.origin + range.end),
                    .period = period,
                    .monomer = has_monomer ? part.call.monomer : period,
                    .consensus = least_rotation(consensus.unit)};
  if (!trim_to_follow(array, 0, settings_)) return std::nullopt;
  array.identity = measure_identity(words, range, array.consensus);
  return array;
}

void Describer::describe(const Candidate& candidate, std::vector<TandemArray>& arrays) {
  const Range all{0, static_cast<Position>(candidate.sequence.size())};
  std::vector<Part> pending = {make_part(candidate, candidate.span.range, all)};  // the first is at the back
  while (!pending.empty()) {
    const Part part = std::move(pending.back());
    pending.pop_back();
    if (std::vector<Part> parts = split(candidate, part); !parts.empty()) {
      std::move(parts.rbegin(), parts.rend(), std::back_inserter(pending));
      continue;
    }
    const Position longest_lag = candidate.span.longest_lag;
    const bool is_mixture = part.consensus.divergence > kDoubtfulDivergence && longest_lag > kMaxInsertion;
    if (std::optional<TandemArray> array = is_mixture ? std::nullopt : finish(candidate, part)) {
      arrays.push_back(std::move(*array));
    } else if (is_mixture || part.consensus.unit.size() >=
                                 std::max<std::uint64_t>(settings_.min_length, settings_.min_period)) {
      search_again(candidate, part.range, settings_, arrays);
    }
  }
}

bool trim_to_follow(TandemArray& array, std::uint64_t previous_end, const ArraySettings& settings) {
  array.start = std::clamp(previous_end, array.start, array.end);
  array.copies = static_cast<double>(array.end - array.start) / array.period;
  return array.end - array.start >= settings.min_length && array.copies >= kMinCopies;
}

}  // namespace dnaperiod::arrays
