#include "arrays/array_ends.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

#include "arrays/cycle.hpp"
#include "arrays/unit_aligner.hpp"

namespace dnaperiod::arrays {
namespace {

/// An end is found anew from this far inside, which is further than a trial unit overshoots. As many letters
/// before that place give the phase.
constexpr Position kFoothold = 96;

/// The cost of an edit at the ends of a faithful array, at which chance adds only a few bases. For a diverged
/// one it falls, so that its usual edits take no more than this share of the score.
constexpr double kStrictEditCost = 9;
constexpr double kUsualLoss = 0.35;

/// An array is probed for a misfit in this many chunks at least and at most.
constexpr Position kMinProbes = 16;
constexpr Position kMaxProbes = 128;

/// The usual fit is the one that a chunk in this many beats. A misfit is this much worse.
constexpr Position kProbesPerUsual = 8;
constexpr double kMisfitFactor = 1.5;
constexpr double kMisfitMargin = 0.04;

/// Smaller parts are variant copies, and no neighbours: a part has the first length, and a tenth of the array
/// or the second.
constexpr Position kMinPart = 400;
constexpr Position kArrayPerPart = 10;
constexpr Position kLargePart = 20'000;

/// Where `unit` stops fitting on the way from `inside` to `limit`, which may lie on either side. The
/// `foothold` letters behind `inside` belong to the array.
Position find_end(std::span<const Word> words, Position inside, Position foothold, Position limit,
                  std::string_view unit, double edit_cost) {
  const bool forwards = limit >= inside;
  const std::string text = forwards ? unpack(words, {inside - foothold, limit})
                                    : reversed(unpack(words, {limit, inside + foothold}));
  const std::string oriented = forwards ? std::string(unit) : reversed(unit);
  const Position period = std::ssize(unit);
  const Fit fit =
      fit_within(std::string_view(text).substr(0, foothold), unroll(oriented, 0, period + 2 * foothold));
  const Extension extension = Cycle(oriented).extend(std::string_view(text).substr(foothold),
                                                     fit.position % period, static_cast<Position>(edit_cost));
  return forwards ? inside + extension.length : inside - extension.length;
}

double misfit_bar(double usual_divergence) { return kMisfitFactor * usual_divergence + kMisfitMargin; }

/// The run of values whose excess over `bar` has the highest sum.
Range worst_run(std::span<const double> values, double bar) {
  Range worst;
  double most = 0;
  double sum = 0;
  for (Position start = 0, i = 0; i < std::ssize(values); ++i) {
    sum += values[i] - bar;
    if (sum > most) {
      most = sum;
      worst = {start, i + 1};
    } else if (sum < 0) {
      sum = 0;
      start = i + 1;
    }
  }
  return worst;
}

}  // namespace

Range refine_ends(std::span<const Word> words, Range rough, Range room, const Consensus& consensus) {
  const double edit_cost = 2 * kUsualLoss / std::max(consensus.divergence, 2 * kUsualLoss / kStrictEditCost);
  const Position inset = std::min(kFoothold, rough.length() / 3);
  const Position foothold = std::min(kFoothold, rough.length() - 2 * inset);
  return {find_end(words, rough.start + inset, foothold, room.start, consensus.unit, edit_cost),
          find_end(words, rough.end - inset, foothold, room.end, consensus.unit, edit_cost)};
}

std::optional<Range> find_misfit(std::span<const Word> words, Range array, std::string_view unit) {
  const Position min_part = std::clamp(array.length() / kArrayPerPart, kMinPart, kLargePart);
  const Position min_rest = std::max(min_part, 2 * std::ssize(unit));
  if (array.length() < min_part + min_rest) return std::nullopt;

  const UnitAligner aligner(unit);
  const Position chunk = std::min(UnitAligner::kMaxChunk, array.length() / kMinProbes);
  const Position count = std::min(kMaxProbes, array.length() / chunk);
  const auto place = [&](Position probe) {
    return array.start + probe * (array.length() - chunk) / (count - 1);
  };
  const auto divergence_at = [&](Position start) {
    return ratio(aligner.find_start(unpack(words, {start, start + chunk})).edits, chunk);
  };
  std::vector<double> probes(count);
  for (Position i = 0; i < count; ++i) probes[i] = divergence_at(place(i));
  std::vector<double> sorted = probes;
  std::ranges::sort(sorted);

  const Range run = worst_run(probes, misfit_bar(sorted[count / kProbesPerUsual]));
  if (run.length() == 0 || run.length() == count) return std::nullopt;
  const double in_run = std::accumulate(probes.begin() + run.start, probes.begin() + run.end, 0.0);
  const double in_all = std::accumulate(probes.begin(), probes.end(), 0.0);
  const double worse = in_run / static_cast<double>(run.length());
  const double usual = (in_all - in_run) / static_cast<double>(count - run.length());
  if (worse < misfit_bar(usual)) return std::nullopt;

  // A border is narrowed down by halving, and then found by an alignment whose score is level half way
  // between the two divergences.
  const double bar = (worse + usual) / 2;
  const auto border = [&](Position good, Position bad) {
    while (std::abs(bad - good) > chunk) {
      const Position middle = (good + bad) / 2;
      (divergence_at(middle) < bar ? good : bad) = middle;
    }
    const Position limit = bad > good ? bad + chunk : bad;
    return find_end(words, good + chunk / 2, chunk / 2, limit, unit, 2 / bar);
  };
  Range range = array;
  if (run.start > 0) range.start = border(place(run.start - 1), place(run.start));
  if (run.end < count) range.end = border(place(run.end), place(run.end - 1));
  if (range.start - array.start < min_rest) range.start = array.start;
  if (array.end - range.end < min_rest) range.end = array.end;
  if (range.length() < min_part || range.length() == array.length()) return std::nullopt;
  if (measure_divergence(words, range, unit) < misfit_bar(usual)) return std::nullopt;
  return range;
}

}  // namespace dnaperiod::arrays
