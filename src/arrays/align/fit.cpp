#include "arrays/align/fit.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "arrays/align/by_grade.hpp"

namespace dnaperiod::arrays {
namespace {

/// An inserted base costs what it would outside any array.
PORTABLE Bits saved_by_inserting(const Strand& strand, Range bases) {
  if (bases.length() > 1) return strand.rival_cost(bases) - strand.plain_cost(bases);
  const Position base = std::min(bases.start, strand.bounds().end - 1);
  return (strand.rival_cost(base) - strand.plain_cost(base)) * bases.length();
}

/// The run of steps that gains most, at each grade.
struct BestRuns {
  ByGrade gain;
  ByGrade first;
  ByGrade last;
  ByGrade open_gain;  ///< of the best run that ends at the latest step
  ByGrade open_first;

  PORTABLE void add(Position index, const EditLoss& loss, Bits edit_saves, Position matches,
                    Bits matches_save) {
    for_each_bundle([&](std::size_t i) {
      const Bundle spelled =
          each(loss.edits) * for_grades(i, [](const Grade& grade) { return grade.edit; }) + each(loss.rest);
      const Bundle after_edit = open_gain.bundles[i] + each(edit_saves) - lesser(spelled, each(loss.most));
      open_first.bundles[i] = after_edit > each(0) ? open_first.bundles[i] : each(index);
      open_gain.bundles[i] = greater(after_edit, each(0)) + each(matches_save) -
                             each(matches) * for_grades(i, [](const Grade& grade) { return grade.match; });
      const auto is_best = open_gain.bundles[i] > gain.bundles[i];
      first.bundles[i] = is_best ? open_first.bundles[i] : first.bundles[i];
      last.bundles[i] = is_best ? each(index) : last.bundles[i];
      gain.bundles[i] = greater(open_gain.bundles[i], gain.bundles[i]);
    });
  }
};

}  // namespace

PORTABLE_ONCE void append(Path& path, const Path& more) {
  auto first = more.begin();
  if (!path.empty() && !more.empty() && !first->has_edit() &&
      path.back().matches <= INT32_MAX - first->matches)
    path.back().matches += first++->matches;
  path.insert(path.end(), first, more.end());
}

PORTABLE_ONCE void reverse(Path& path) {
  std::ranges::reverse(path);
  Step edit;
  for (Step& step : path) {
    edit.matches = step.matches;
    std::swap(edit, step);
  }
}

PORTABLE_ONCE Position Fit::aligned() const {
  Position bases = 0;
  for (const Step step : path) bases += step.matches + Position{step.is_substitution()};
  return bases;
}

PORTABLE_ONCE bool Fit::has_enough_copies() const {
  if (10 * aligned() < kLeastTenthsOfCopies * period()) return false;
  Position short_edits = 0;
  Position spacers = 0;
  for (const Step step : path) {
    const Position size = step.size();
    short_edits += size <= kShortGap ? size : 0;
    spacers += Position{size > kShortGap && 2 * Position{step.inserted} > period()};
  }
  // Copies that are mostly apart are a dispersed element.
  if (3 * short_edits > range.length() || 2 * (spacers - 1) * period() > aligned()) return false;
  if (!std::ranges::any_of(path, [](Step step) { return step.deleted > kShortGap; })) return true;
  std::vector<Position> changes(period() + 1);
  walk([&](Step step, Position /*at*/, Position at_phase) {
    const Position end = at_phase + step.unit_length();
    const Position start = step.is_substitution() ? at_phase : end - step.matches;
    changes[0] += end / period() - start / period();
    ++changes[start % period()];
    --changes[end % period()];
  });
  changes.pop_back();
  Position copies = 0;
  Position counted = 0;
  for (const Position change : changes) counted += std::min<Position>(copies += change, 2);
  return 10 * counted >= kLeastTenthsOfCopies * period();
}

PORTABLE_ONCE Anchor Fit::surest_place() const {
  Anchor best{range.start, phase};
  Position longest = 0;
  walk([&](Step step, Position at, Position at_phase) {
    if (step.matches <= longest) return;
    longest = step.matches;
    best = {at + step.inserted + longest / 2, at_phase + step.deleted + longest / 2};
  });
  return {best.position, best.phase % period()};
}

PORTABLE_ONCE void Fit::trim(std::size_t grades, std::size_t first_grade) {
  BestRuns runs;
  Position at = range.start;
  for (Position i = 0; i < std::ssize(path); at += path[i++].text_length()) {
    const Step step = path[i];
    const Range inserted{at, at + step.inserted};
    runs.add(i, EditLoss(step, period()), saved_by_inserting(strand, inserted), step.matches,
             strand.rival_cost({inserted.end, inserted.end + step.matches}));
  }
  grade = first_grade;
  const auto worth = [&](std::size_t g) { return runs.gain.at(g) + period() * kGrades[g].match; };
  for (std::size_t g = grade + 1; g < grades; ++g) grade = worth(g) > worth(grade) ? g : grade;
  gain = runs.gain.at(grade);
  for (; std::ssize(path) > runs.last.at(grade) + 1; path.pop_back()) range.end -= path.back().text_length();
  const auto first = path.begin() + runs.first.at(grade);
  const Step opening =
      Step::of(0, 0, std::exchange(*first, Step::of(first->inserted, first->deleted, 0)).matches);
  for (const Step step : std::span(path.begin(), first + 1)) {
    range.start += step.text_length();
    phase += step.unit_length();
  }
  phase %= period();
  *path.erase(path.begin(), first) = opening;
}

PORTABLE Fit Fit::part(Range wanted) const {
  Fit cut{strand, unit, {wanted.start, wanted.start}, 0, {}, grade, 0};
  walk([&](Step step, Position at, Position at_phase) {
    const Range matches{at + step.inserted, at + step.text_length()};
    const Range kept = matches.within(wanted);
    if (kept.length() < 0) return;
    if (cut.path.empty()) {
      cut.range.start = kept.start;
      cut.phase = (at_phase + step.deleted + kept.start - matches.start) % period();
      step = {};
    }
    cut.path.push_back(Step::of(step.inserted, step.deleted, kept.length()));
    cut.range.end = kept.end;
  });
  if (cut.path.empty()) cut.path.emplace_back();
  return cut;
}

PORTABLE void Fit::flip() {
  for (const Step step : path) phase += step.unit_length();
  phase = wrapped(-phase, period());
  strand = strand.flipped();
  unit = reverse_complement(std::move(unit));
  range = range.flipped();
  reverse(path);
}

}  // namespace dnaperiod::arrays
