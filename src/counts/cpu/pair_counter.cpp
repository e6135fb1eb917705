#include "counts/cpu/pair_counter.hpp"

#include <algorithm>
#include <bit>

namespace dnaperiod::cpu {
namespace {

/// The runs cost the square of their number. Closer together than this on average, they cost more than the
/// histogram kernel does.
constexpr std::size_t kMinRunSpacing = 64;

}  // namespace

std::span<const std::uint32_t> PairCounter::count(std::span<const Word> context, const Segment& segment) {
  pairs_.assign(segment.lags, 0);
  if (pairs_.empty()) return {};
  find_runs(context, segment.start_word());
  if (runs_.size() > 1 + (segment.context_length - segment.start) / kMinRunSpacing) {
    count_as_matches(context, segment);
  } else {
    count_from_runs(segment);
  }
  return pairs_;
}

void PairCounter::find_runs(std::span<const Word> context, std::size_t first_word) {
  runs_.clear();
  std::uint64_t inside = 0;
  for (std::size_t word = first_word; word < context.size(); ++word) {
    const std::uint64_t next = word + 1 < context.size() ? context[word + 1].valid : 0;
    const std::uint64_t starts = context[word].valid & (context[word].valid >> 1 | next << 63);
    for (std::uint64_t edges = starts ^ (starts << 1 | inside); edges != 0; edges &= edges - 1) {
      const auto position = static_cast<std::int64_t>(word * kWordLength) + std::countr_zero(edges);
      if (inside == 0) runs_.push_back({position, position});
      runs_.back().end = position;
      inside ^= 1;
    }
  }
}

// As one run slides over another, their overlap rises, stays level and falls: four changes of slope. These
// are gathered for all pairs of runs, then summed twice. The sums wrap modulo 2^32, and their true values
// fit.
void PairCounter::count_from_runs(const Segment& segment) {
  std::uint32_t overlap = 0;
  std::uint32_t slope = 0;
  const auto bend = [&](std::int64_t lag, std::uint32_t change) {
    if (lag < 0) {
      overlap += change * static_cast<std::uint32_t>(-lag);
      slope += change;
    } else if (lag < segment.lags) {
      pairs_[lag] += change;
    }
  };

  const std::int64_t own_end = segment.start + segment.length;
  for (auto own = runs_.begin(); own != runs_.end() && own->start < own_end; ++own) {
    const std::int64_t end = std::min(own->end, own_end);
    for (auto other = own; other != runs_.end() && other->start - end < segment.lags; ++other) {
      bend(other->start - end, 1);
      bend(other->start - own->start, -1U);
      bend(other->end - end, -1U);
      bend(other->end - own->start, 1);
    }
  }
  for (std::uint32_t& entry : pairs_) {
    slope += entry;
    overlap += slope;
    entry = overlap;
  }
}

// Where every base is an A, every pair is a match.
void PairCounter::count_as_matches(std::span<const Word> context, const Segment& segment) {
  one_letter_.clear();
  for (const Word& word : context) one_letter_.push_back({0, 0, word.valid});
  planes_.assign(one_letter_);
  count_matches(planes_, segment, histogram_, pairs_);
}

}  // namespace dnaperiod::cpu
