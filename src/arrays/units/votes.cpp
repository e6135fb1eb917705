#include "arrays/units/votes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace dnaperiod::arrays {
namespace {

/// A gap without a majority needs the votes of two copies, and of one in so many.
constexpr std::int32_t kLeastSupport = 6;

/// The votes at one base of the unit. Matches are not counted: they are what remains of the copies.
struct Column {
  std::int32_t copies = 0;  ///< at first, the change from the column before
  std::int32_t edited = 0;
  std::int32_t deleted = 0;
  std::int32_t insertions = 0;  ///< before it
  std::array<std::int32_t, 4> substitutes{};
  bool has_long_insertion = false;
  bool is_lost = false;
  bool gains_bases = false;
};

struct Insertion {
  Position phase;
  Range bases;
  Position turn;  ///< how far it was moved to the left
};

class Ballot {
 public:
  PORTABLE explicit Ballot(const Fit& fit) : fit_(fit), period_(fit.period()), columns_(period_) {
    Position passed = 0;
    fit.walk([&](Step step, Position at, Position phase) {
      passed += step.unit_length();
      count(step, at, phase);
      if (step.size() <= kShortGap) surplus_ += Position{step.inserted} - step.deleted;
    });
    add_copies(fit.phase, passed, 1);
    for (Position i = 1; i < period_; ++i) columns_[i].copies += columns_[i - 1].copies;
  }

  /// By how much the majorities outnumber what the unit has.
  PORTABLE Position spared_edits() const {
    Position spared = 0;
    for (const Column& column : columns_) {
      const std::int32_t best = std::max(column.deleted, std::ranges::max(column.substitutes));
      spared += std::max(0, best - (column.copies - column.edited)) +
                std::max(0, 2 * column.insertions - column.copies);
    }
    return spared;
  }

  /// The winners, from that phase on.
  PORTABLE Unit result(Position first) {
    elect_gaps();
    std::erase_if(insertions_, [this](const Insertion& one) { return !columns_[one.phase].gains_bases; });
    std::ranges::stable_sort(insertions_, {}, &Insertion::phase);
    Unit unit;
    for (Position i = 0, phase = first; i < period_; ++i) {
      const Column& column = columns_[phase];
      const std::int32_t* const best = std::ranges::max_element(column.substitutes);
      if (!column.is_lost)
        unit += *best > column.copies - column.edited ? static_cast<char>(best - column.substitutes.begin())
                                                      : fit_.unit[phase];
      phase = next(phase);
      if (columns_[phase].gains_bases) unit += typical_insertion(phase);
    }
    return unit;
  }

 private:
  /// A gap wins with a majority. In diverged copies its votes are split among nearby places, so the strongest
  /// other gaps win too, for as long as that brings the unit nearer to the copies' mean length.
  PORTABLE void elect_gaps() {
    const double copies = static_cast<double>(fit_.range.length()) / static_cast<double>(period_);
    auto wanted = static_cast<double>(surplus_) / copies;
    for (Column& column : columns_) {
      column.is_lost = 2 * column.deleted > column.copies;
      column.gains_bases = 2 * column.insertions > column.copies;
      wanted += (column.is_lost ? 1 : 0) - (column.gains_bases ? 1 : 0);
    }
    const auto more = static_cast<std::size_t>(std::abs(wanted) + 0.4);
    if (more == 0) return;
    const auto votes = wanted > 0 ? &Column::insertions : &Column::deleted;
    const auto is_elected = wanted > 0 ? &Column::gains_bases : &Column::is_lost;
    std::vector<Column*> others;
    for (Column& column : columns_) {
      if (!(column.*is_elected) && !column.has_long_insertion && column.*votes > 1 &&
          kLeastSupport * column.*votes >= column.copies)
        others.push_back(&column);
    }
    std::ranges::stable_sort(others, {}, [votes](const Column* column) { return -(column->*votes); });
    others.resize(std::min(others.size(), more));
    for (Column* column : others) column->*is_elected = true;
  }

  PORTABLE Position next(Position phase) const { return phase + 1 == period_ ? 0 : phase + 1; }
  PORTABLE Position previous(Position phase) const { return phase == 0 ? period_ - 1 : phase - 1; }

  PORTABLE void add_copies(Position phase, Position length, std::int32_t each) {
    const Position end = phase + length;
    columns_[0].copies += each * static_cast<std::int32_t>(end / period_);
    columns_[phase].copies += each;
    columns_[end % period_].copies -= each;
  }

  PORTABLE void count(Step step, Position at, Position phase) {
    if (step.is_substitution()) {
      ++columns_[phase].edited;
      if (const Code code = fit_.strand.code(at); is_base(code)) ++columns_[phase].substitutes[code];
    } else if (2 * Position{step.deleted} > period_) {
      // The text has gone back in the unit, which says nothing of the bases in between.
      add_copies(phase, step.deleted, -1);
    } else {
      // Bases that stand for others without matching them have no vote. Only the difference in length has.
      const Position replaced = std::min(step.inserted, step.deleted);
      add_copies(phase, replaced, -1);
      const Position after = (phase + replaced) % period_;
      if (step.deleted > replaced) count_deletion(after, step.deleted - replaced);
      if (step.inserted > replaced) count_insertion({after, {at + replaced, at + step.inserted}, 0});
    }
  }

  // A gap in a run of equal letters could stand anywhere in it, so all are moved to the left to meet.
  PORTABLE void count_deletion(Position phase, Position length) {
    Position last = (phase + length - 1) % period_;
    for (Position moves = 0; moves < period_ && fit_.unit[previous(phase)] == fit_.unit[last]; ++moves) {
      phase = previous(phase);
      last = previous(last);
    }
    for (Position i = 0; i < length; ++i, phase = next(phase)) {
      ++columns_[phase].edited;
      ++columns_[phase].deleted;
    }
  }

  PORTABLE void count_insertion(Insertion one) {
    while (one.turn < period_ && static_cast<Code>(fit_.unit[previous(one.phase)]) ==
                                     fit_.strand.code(one.bases.end - 1 - one.turn % one.bases.length())) {
      one.phase = previous(one.phase);
      ++one.turn;
    }
    ++columns_[one.phase].insertions;
    columns_[one.phase].has_long_insertion |= one.bases.length() > kShortGap;
    insertions_.push_back(one);
  }

  /// The middle one by length, and then by alphabet.
  PORTABLE Unit typical_insertion(Position phase) const {
    std::vector<Unit> all;
    const auto first = std::ranges::lower_bound(insertions_, phase, {}, &Insertion::phase);
    for (const Insertion& one : std::span(&*first, columns_[phase].insertions)) {
      const Position length = one.bases.length();
      all.push_back(rotated(fit_.strand.unit(one.bases), wrapped(-one.turn, length)));
    }
    const auto middle = all.begin() + (std::ssize(all) - 1) / 2;
    std::ranges::nth_element(all, middle, [](const Unit& a, const Unit& b) {
      return a.size() != b.size() ? a.size() < b.size() : a.compare(b) < 0;
    });
    return *middle;
  }

  const Fit& fit_;
  Position period_;
  Position surplus_ = 0;  ///< of inserted bases over deleted ones, in short gaps
  std::vector<Column> columns_;
  std::vector<Insertion> insertions_;
};

}  // namespace

PORTABLE_ONCE std::optional<Draft> vote(const Fit& fit, Position least_spared) {
  if (fit.path.size() == 1) return std::nullopt;
  const Anchor anchor = fit.surest_place();
  Ballot ballot(fit);
  if (least_spared > 0 && ballot.spared_edits() < least_spared) return std::nullopt;
  Unit unit = ballot.result(anchor.phase);
  if (unit.empty() || unit == rotated(fit.unit, anchor.phase)) return std::nullopt;
  cut_to_root(unit);
  return Draft{std::move(unit), anchor.position};
}

}  // namespace dnaperiod::arrays
