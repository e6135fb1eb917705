#include "arrays/draft_unit.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <map>

#include "arrays/unit_aligner.hpp"

namespace dnaperiod::arrays {
namespace {

/// The draft is the best of this many places, each judged by this many letters.
constexpr Position kTrials = 24;
constexpr Position kProbe = 64;

/// Up to this period, even a noisy array has exact copies side by side.
constexpr Position kShortPeriod = 16;

/// Copies differ in length by up to one part in this many.
constexpr Position kLengthDivisor = 16;

/// A copy whose length is further from the period than this many letters is seldom a typical one.
constexpr Position kMaxMisfitCost = 8;

/// Evenly spaced starts from 0 to `room`.
Position trial_start(Position trial, Position trials, Position room) {
  return (2 * trial + 1) * room / (2 * trials);
}

/// The unit that most often occurs twice in a row, or nothing.
std::string commonest_double(std::span<const Word> words, Range array, Position period) {
  const Position length = std::min(array.length(), kProbe + 2 * period);
  const Position trials = std::min(kTrials, array.length() / length);
  std::map<std::string, Position> counts;
  for (Position trial = 0; trial < trials; ++trial) {
    const Position start = array.start + trial_start(trial, trials, array.length() - length);
    const std::string letters = unpack(words, {start, start + length});
    for (Position i = 0; i + 2 * period <= length; i += period) {
      const std::string_view unit = std::string_view(letters).substr(i, period);
      if (letters.compare(i + period, period, unit) == 0 && unit.find(kNonBase) == std::string_view::npos)
        ++counts[least_rotation(unit)];
    }
  }
  const auto most = std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
  return most == counts.end() ? "" : most->first;
}

/// The copy that lies between two probes that are most alike, and most nearly one period apart.
std::string best_framed_copy(std::span<const Word> words, Range array, Position period) {
  const Position probe = std::min(kProbe, array.length() - period);
  const Position slack = period / kLengthDivisor;
  const Position room = array.length() - period - probe;
  const Position trials = std::clamp<Position>(2 * room / kProbe, 1, kTrials);
  Range best{array.start, array.start + period};
  Position least = std::numeric_limits<Position>::max();
  for (Position trial = 0; trial < trials && least > 0; ++trial) {
    const Position start = array.start + trial_start(trial, trials, room) + probe;
    const Range near{start - probe + period - slack, std::min(array.end, start + period + slack)};
    const Fit again =
        fit_within(unroll(unpack(words, {start - probe, start}), 0, probe), unpack(words, near));
    const Position misfit = std::abs(near.start + again.position - start - period);
    const Position cost =
        again.edits + std::min(misfit, kMaxMisfitCost) + kMaxMisfitCost * misfit / (slack + 1);
    if (cost >= least || misfit > slack) continue;
    least = cost;
    // The middle of a probe is further from the array's ends than its end is, and is as sure if it is exact.
    best = Range{start, near.start + again.position}.shifted(again.edits == 0 ? -probe / 2 : 0);
  }
  return unpack(words, best);
}

}  // namespace

std::string draft_unit(std::span<const Word> words, Range array, Position period) {
  const std::string unit = period <= kShortPeriod ? commonest_double(words, array, period) : "";
  return unit.empty() ? best_framed_copy(words, array, period) : unit;
}

}  // namespace dnaperiod::arrays
