#include "arrays/align/fit.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace dnaperiod::arrays {
namespace {

/// An inserted base costs what it would outside any array.
Bits saved_by_inserting(const Strand& strand, Range bases) {
  if (bases.length() == 1) return strand.rival_cost(bases.start) - strand.plain_cost(bases.start);
  return bases.length() == 0 ? 0 : strand.rival_cost(bases) - strand.plain_cost(bases);
}

}  // namespace

void append(Path& path, std::span<const Step> more) {
  if (!path.empty() && !more.empty() && !more.front().has_edit() &&
      path.back().matches <= UINT32_MAX - more.front().matches) {
    path.back().matches += more.front().matches;
    more = more.subspan(1);
  }
  path.insert(path.end(), more.begin(), more.end());
}

void reverse(Path& path) {
  std::ranges::reverse(path);
  Step edit;
  for (Step& step : path) {
    edit.matches = step.matches;
    std::swap(edit, step);
  }
}

Position Fit::aligned() const {
  Position bases = 0;
  for (const Step step : path) bases += step.matches + Position{step.is_substitution()};
  return bases;
}

bool Fit::has_enough_copies() const {
  if (10 * aligned() < kLeastTenthsOfCopies * period()) return false;
  Position short_edits = 0;
  Position spacers = 0;
  for (const Step step : path) {
    const Position size = std::max(step.inserted, step.deleted);
    short_edits += size <= kShortGap ? size : 0;
    spacers += Position{size > kShortGap && 2 * Position{step.inserted} > period()};
  }
  // Copies that are mostly apart are a dispersed element.
  if (3 * short_edits > range.length() || 2 * (spacers - 1) * period() > aligned()) return false;
  if (std::ranges::none_of(path, [](Step step) { return step.deleted > kShortGap; })) return true;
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

Anchor Fit::surest_place() const {
  Anchor best{range.start, phase};
  Position longest = 0;
  walk([&](Step step, Position at, Position at_phase) {
    if (step.matches <= longest) return;
    longest = step.matches;
    best = {at + step.inserted + longest / 2, at_phase + step.deleted + longest / 2};
  });
  return {best.position, best.phase % period()};
}

void Fit::trim(std::size_t grades, std::size_t first_grade) {
  struct Run {
    Bits gain = 0;
    std::size_t first = 0;
    std::size_t last = 0;
  };
  std::array<Run, kGrades.size()> ending_here{};
  std::array<Run, kGrades.size()> best{};
  Position at = range.start;
  for (std::size_t i = 0; i < path.size(); at += path[i++].text_length()) {
    const Step step = path[i];
    const Range inserted{at, at + step.inserted};
    const Bits edit_saves = saved_by_inserting(strand, inserted);
    const Bits matches_save = strand.rival_cost({inserted.end, inserted.end + step.matches});
    const EditLoss loss(step, period());
    for (std::size_t g = first_grade; g < grades; ++g) {
      Run& run = ending_here[g];
      const Bits after_edit = run.gain + edit_saves - loss.at(kGrades[g]);
      run.first = after_edit > 0 ? run.first : i;
      run.gain = std::max<Bits>(after_edit, 0) + matches_save - kGrades[g].match * step.matches;
      const bool is_best = run.gain > best[g].gain;
      best[g] = {std::max(run.gain, best[g].gain), is_best ? run.first : best[g].first,
                 is_best ? i : best[g].last};
    }
  }
  grade = first_grade;
  const auto worth = [&](std::size_t g) { return best[g].gain + period() * kGrades[g].match; };
  for (std::size_t g = grade + 1; g < grades; ++g) grade = worth(g) > worth(grade) ? g : grade;
  const Run& kept = best[grade];
  gain = kept.gain;
  for (; path.size() > kept.last + 1; path.pop_back()) range.end -= path.back().text_length();
  const auto first = path.begin() + static_cast<std::ptrdiff_t>(kept.first);
  const Step opening =
      Step::of(0, 0, std::exchange(*first, Step::of(first->inserted, first->deleted, 0)).matches);
  for (const Step step : std::span(path.begin(), first + 1)) {
    range.start += step.text_length();
    phase += step.unit_length();
  }
  phase %= period();
  *path.erase(path.begin(), first) = opening;
}

Fit Fit::part(Range wanted) const {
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

void Fit::flip() {
  for (const Step step : path) phase += step.unit_length();
  phase = wrapped(-phase, period());
  strand = strand.flipped();
  unit = reverse_complement(std::move(unit));
  range = range.flipped();
  reverse(path);
}

}  // namespace dnaperiod::arrays
