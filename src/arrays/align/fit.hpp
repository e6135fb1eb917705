// A stretch of text as edited copies of a unit, and what that description saves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "arrays/strand.hpp"

namespace dnaperiod::arrays {

/// An edit, and the matches after it. The edit puts `inserted` bases of the text for `deleted` of the unit.
struct alignas(8) Step {
  std::int32_t inserted : 11 = 0;  ///< kMaxInsertion at most
  std::int32_t deleted : 21 = 0;   ///< less than the longest period
  std::int32_t matches = 0;

  PORTABLE static Step of(Position inserted, Position deleted, Position matches) {
    return {static_cast<std::int32_t>(inserted) & 0x3FF, static_cast<std::int32_t>(deleted) & 0xFFFFF,
            static_cast<std::int32_t>(matches)};
  }
  PORTABLE bool has_edit() const { return inserted != 0 || deleted != 0; }
  PORTABLE bool is_substitution() const { return inserted == 1 && deleted == 1; }
  /// The longer side of its edit.
  PORTABLE Position size() const { return std::max<Position>(inserted, deleted); }
  PORTABLE Position text_length() const { return Position{inserted} + matches; }
  PORTABLE Position unit_length() const { return Position{deleted} + matches; }
};

/// The first step has no edit.
using Path = std::vector<Step>;

/// Adds a path's steps to another's.
PORTABLE void append(Path& path, const Path& more);
/// Makes it the path from the end to the start.
PORTABLE void reverse(Path& path);

/// What a step's edit costs more than its inserted bases would outside any array.
struct EditLoss {
  Position edits;
  Bits rest;
  Bits most = std::numeric_limits<Bits>::max();

  PORTABLE EditLoss(Step step, Position period) {
    const Position sides = Position{step.inserted != 0} + Position{step.deleted != 0};
    const Position length = Position{step.inserted} + step.deleted;
    const Position substitutions = Position{step.inserted == 1} & Position{step.deleted == 1};
    edits = sides - substitutions;
    // A substitute is drawn like a base outside, so it loses the same whichever it is.
    rest = kGapExtension * (length - sides) - 2 * kBit * substitutions;
    if (length > 2) most = jump_cost(step.inserted, step.deleted, period);
  }

  PORTABLE Bits at(const Grade& grade) const { return std::min(edits * grade.edit + rest, most); }
};

/// A position in the text, and the phase of the unit there.
struct Anchor {
  Position position;
  Position phase;
};

/// A unit that is still to be aligned, and a place in the text where it starts.
struct Draft {
  Unit unit;
  Position position;
};

struct Fit {
  Strand strand;
  Unit unit;
  Range range;
  Position phase = 0;  ///< of the unit, at the range's start
  Path path;
  std::size_t grade = 0;
  Bits gain = 0;  ///< over the rival costs, when it was last trimmed

  PORTABLE Position period() const { return std::ssize(unit); }
  /// Its range on the forward strand.
  PORTABLE Range place() const { return strand.place(range); }
  /// The bases that stand for a base of the unit.
  PORTABLE Position aligned() const;
  /// Whether enough of the unit is there twice, in copies that are alike and mostly side by side.
  PORTABLE bool has_enough_copies() const;
  /// What the bases of the unit cost. One copy can then be had without asking, base by base, if it matches.
  PORTABLE_ONCE Bits unit_cost() const {
    return scaled(strand.plain_cost(range), period(), std::max<Position>(range.length(), 1)) -
           period() * kGrades[grade].match;
  }

  /// What a copy costs as its rivals describe it. The unit's own description is seldom far cheaper.
  PORTABLE_ONCE Bits copy_cost() const {
    return scaled(strand.rival_cost(range), period(), std::max<Position>(range.length(), 1));
  }

  /// Calls visit(step, position, phase) with the place where each step's edit starts.
  template <typename Visit>
  PORTABLE void walk(const Visit& visit) const {
    Position position = range.start;
    Position at = phase;
    for (const Step step : path) {
      visit(step, position, at);
      position += step.text_length();
      at += step.unit_length();
      if (at >= period()) at = wrapped(at, period());
    }
  }

  /// The middle of its longest run of matches.
  PORTABLE Anchor surest_place() const;
  /// Keeps the part that gains most over the rival costs, at the best grade from `first_grade` up to
  /// `grades`.
  PORTABLE void trim(std::size_t grades = kUnitGrades, std::size_t first_grade = 0);
  /// The part inside a range.
  PORTABLE Fit part(Range wanted) const;
  /// Makes it the same description of the other strand.
  PORTABLE void flip();
};

}  // namespace dnaperiod::arrays
