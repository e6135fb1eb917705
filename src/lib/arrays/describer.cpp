#include "lib/arrays/describer.hpp"

#include <algorithm>
#include <string>

#include "core/arrays/cycle.hpp"
#include "lib/arrays/consensus.hpp"

namespace dnaperiod::arrays {
namespace {

/// The period of a very long array is called from this many evenly spaced stretches of this length.
constexpr Position kCallingStretches = 16;
constexpr Position kCallingStretch = 1 << 16;

/// Unrelated sequence has an identity of up to about this with any unit.
constexpr double kChanceIdentity = 0.65;

/// An end is found anew from this far inside, which is further than a trial unit overshoots.
constexpr Position kFoothold = 96;

/// The cost of an edit at the ends of a faithful array, at which chance adds only a few bases. For a diverged
/// one it falls, so that its usual edits take no more than this share of the score.
constexpr double kStrictEditCost = 10;
constexpr double kUsualLoss = 0.45;

/// What prints as 2.0.
constexpr double kMinCopies = 1.9501;

/// How far into `text` the array goes, if it holds the first `foothold` letters.
Position find_end(std::string_view text, Position foothold, std::string_view unit, Position edit_cost) {
  const Alignment inner = align_to_unit(text.substr(0, foothold), unit);
  const Position phase = inner.target.end % std::ssize(unit);
  return foothold + Cycle(unit).extend(text.substr(foothold), phase, edit_cost).length;
}

Range refine_ends(const Candidate& candidate, const Consensus& consensus) {
  const auto edit_cost = static_cast<Position>(
      std::clamp<double>(2 * kUsualLoss / (1.001 - consensus.identity), kLenientEditCost, kStrictEditCost));
  const Range rough = candidate.span.range;
  const Position inset = std::min(kFoothold, rough.length() / 3);
  const Position foothold = std::min(kFoothold, rough.length() - 2 * inset);
  const Range tail{rough.end - inset - foothold, static_cast<Position>(candidate.sequence.size())};
  const Range head{0, rough.start + inset + foothold};
  const std::span<const Word> words = candidate.sequence.words();
  return {head.end - find_end(reversed(unpack(words, head)), foothold, reversed(consensus.unit), edit_cost),
          tail.start + find_end(unpack(words, tail), foothold, consensus.unit, edit_cost)};
}

}  // namespace

void Describer::count(const Candidate& candidate) {
  const Range array = candidate.span.range;
  // The caller needs to see the baseline beyond a peak. Only a seed justifies the cost of a long reach.
  const Position wanted = std::max<Position>(kDefaultMaxPeriod, 3 * candidate.span.longest_lag / 2);
  const auto reach =
      static_cast<std::uint32_t>(std::min({wanted, Position{settings_.max_period}, array.length()}));
  const bool is_sampled = array.length() > kCallingStretches * kCallingStretch;
  const Position length = is_sampled ? kCallingStretch : array.length();

  counts_ = {};
  votes_.reset(reach);
  Batch batch({.max_lag = reach, .reach = reach});
  for (Position i = 0; i < (is_sampled ? kCallingStretches : 1); ++i) {
    const Position offset = i * (array.length() - length) / (kCallingStretches - 1);
    const Position before = std::min(offset / kTileLength * kTileLength,
                                     static_cast<Position>(batch.settings().context_before()));
    const Range context{offset - before, std::min(array.length(), offset + length + reach + 1)};
    batch.clear();
    batch.add(context.length(), before, length);
    const std::span<Word> words = backend_.stage(batch);
    copy_positions(candidate.sequence.words(), array.start + context.start, context.length(), words, 0);
    const BatchCounts counted = backend_.run(batch);
    const auto pairs = pair_counter_.count(words, batch.segments().front());
    counts_.matches.resize(std::max(counts_.matches.size(), pairs.size() + 1));
    counts_.pairs.resize(counts_.matches.size());
    for (std::size_t lag = 1; lag <= pairs.size(); ++lag) {
      counts_.matches[lag] += counted.matches[lag - 1];
      counts_.pairs[lag] += pairs[lag - 1];
    }
    votes_.add(counted.tiles);
  }
}

std::optional<TandemArray> Describer::describe(const Candidate& candidate) {
  const std::span<const Word> words = candidate.sequence.words();
  const Span& span = candidate.span;
  count(candidate);
  PeriodCall call = caller_.call(counts_, votes_, span.range.length(), 1);
  Consensus consensus;
  if (call.period() != 0) consensus = find_consensus(words, span.range, call.period());
  if (consensus.identity < kChanceIdentity && call.period() != span.lag) {
    // The histogram shows nothing, or only a repeat inside the unit.
    consensus = find_consensus(words, span.range, span.lag);
    call = {};
  }
  const auto period = static_cast<std::uint32_t>(consensus.unit.size());
  if (period < settings_.min_period || period > settings_.max_period) return std::nullopt;
  if (call.monomer != 0 && call.monomer < settings_.min_period)
    call = caller_.call(counts_, votes_, span.range.length(), settings_.min_period);

  const Range range = refine_ends(candidate, consensus);
  const bool has_monomer = call.monomer != 0 && call.monomer != call.period() && call.monomer < period;
  TandemArray array{.start = static_cast<std::uint64_t>(candidate.origin + range.start),
                    .end = static_cast<std::uint64_t>(candidate.origin + range.end),
                    .period = period,
                    .monomer = has_monomer ? call.monomer : period,
                    .consensus = least_rotation(consensus.unit)};
  if (!trim_to_follow(array, 0, settings_)) return std::nullopt;
  array.identity = measure_identity(words, range, array.consensus);
  return array;
}

bool trim_to_follow(TandemArray& array, std::uint64_t previous_end, const ArraySettings& settings) {
  array.start = std::clamp(previous_end, array.start, array.end);
  array.copies = static_cast<double>(array.end - array.start) / array.period;
  return array.end - array.start >= settings.min_length && array.copies >= kMinCopies;
}

}  // namespace dnaperiod::arrays
