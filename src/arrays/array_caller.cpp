#include "arrays/array_caller.hpp"

#include <algorithm>

namespace dnaperiod::arrays {
namespace {

/// The period of a very long array is called from this many evenly spaced stretches of this length.
constexpr Position kCallingStretches = 16;
constexpr Position kCallingStretch = 1 << 16;

}  // namespace

PeriodCall ArrayCaller::call(std::span<const Word> sequence, Range array, Position longest_lag) {
  // The caller needs to see the baseline beyond a peak. Only a seed justifies the cost of a long reach.
  const Position wanted = std::max<Position>(kDefaultMaxPeriod, 3 * longest_lag / 2);
  const auto reach = static_cast<std::uint32_t>(std::min({wanted, Position{max_period_}, array.length()}));
  const bool is_sampled = array.length() > kCallingStretches * kCallingStretch;
  const Position length = is_sampled ? kCallingStretch : array.length();
  const Position count = is_sampled ? kCallingStretches : 1;

  counts_ = {};
  votes_.clear();
  Batch batch({.max_lag = reach, .reach = reach});
  for (Position i = 0; i < count; ++i) {
    const Position offset = spaced_stretch(array, length, i, count).start - array.start;
    const Position before = std::min(offset / kTileLength * kTileLength,
                                     static_cast<Position>(batch.settings().context_before()));
    const Range context{offset - before, std::min(array.length(), offset + length + reach + 1)};
    batch.clear();
    batch.add(context.length(), before, length);
    const std::span<Word> words = backend_.stage(batch);
    copy_positions(sequence, array.start + context.start, context.length(), words, 0);
    const BatchCounts counted = backend_.run(batch);
    const auto pairs = pair_counter_.count(words, batch.segments().front());
    counts_.matches.resize(std::max(counts_.matches.size(), pairs.size() + 1));
    counts_.pairs.resize(counts_.matches.size());
    for (std::size_t lag = 1; lag <= pairs.size(); ++lag) {
      counts_.matches[lag] += counted.matches[lag - 1];
      counts_.pairs[lag] += pairs[lag - 1];
    }
    votes_.add(offset / kTileLength, counted.tiles, words.subspan(before / kTileLength));
  }

  PeriodCall call = caller_.call(counts_, votes_, array.length(), 1);
  // An array whose period is too short has to keep it, so that it is left out and not given a multiple.
  if (call.monomer < min_period_ && call.period() >= min_period_) {
    const PeriodCall bounded = caller_.call(counts_, votes_, array.length(), min_period_);
    call.monomer = bounded.period() == call.period() ? bounded.monomer : call.period();
  }
  return call;
}

}  // namespace dnaperiod::arrays
