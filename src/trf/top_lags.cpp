// It is compiled for each instruction set, for the sake of their population counts and shifts.
#include "trf/top_lags.hpp"

#include <algorithm>
#include <vector>

#include "trf/words.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "trf/top_lags.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dnaperiod::trf::HWY_NAMESPACE {
namespace {

using arrays::Position;

/// `words` has the tract from its start, and then two words with no base.
void count_pairs(std::span<const Word> words, Position length, std::span<std::uint64_t> counts) {
  for (Position at = 0; at < length; at += kWord - 1) {
    const Word own = word_at(words, at);
    for (Position lag = 1, end = std::min(std::ssize(counts), length - at); lag < end; ++lag) {
      const auto other = static_cast<std::size_t>(at + lag);
      const std::uint64_t matches =
          equal(own, joined(words[other / kWord], words[other / kWord + 1], other % kWord));
      counts[lag] += __builtin_popcountll(matches & matches >> 1);
    }
  }
}

}  // namespace
}  // namespace dnaperiod::trf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dnaperiod::trf {
namespace {

/// A tract is ranked by so many of its bases, or by a few copies.
constexpr arrays::Position kRankedLength = 2000;

HWY_EXPORT(count_pairs);

}  // namespace

TopPeriods top_lags(const PackedSequence& record, arrays::Range tract, arrays::Position max_lag) {
  tract = tract.within(
      arrays::Range{tract.middle(), tract.middle()}.widened(std::max(kRankedLength, 4 * max_lag) / 2));
  std::vector<Word> words(words_for(tract.length()) + 2);
  copy_positions(record.words(), tract.start, tract.length(), words, 0);
  std::vector<std::uint64_t> counts(std::clamp<arrays::Position>(tract.length() - 2, 0, max_lag) + 1);
  HWY_DYNAMIC_DISPATCH(count_pairs)(words, tract.length(), counts);
  return classic_ranking(counts, tract.length(), 1, static_cast<std::uint32_t>(max_lag));
}

}  // namespace dnaperiod::trf
#endif
