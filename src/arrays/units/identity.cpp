#include "arrays/units/identity.hpp"

#include <algorithm>
#include <cstdlib>

namespace dnaperiod::arrays {
namespace {

PORTABLE Position edits_of_gap(Position length, Position period, Position monomer) {
  const Position monomers = (length + monomer / 2) / monomer;
  // Real monomers differ a little in length.
  const Position slack = std::min(length / 16, monomer / 8);
  return monomer < period && monomers > 0 && std::abs(length - monomers * monomer) <= slack ? 1 : length;
}

/// A jump may skip bases of both the text and the unit. These are its fewest substitutions, if those bases
/// are paired off from both ends, with one gap between.
PORTABLE Position substitutions_in(const Fit& fit, Step jump, Anchor start) {
  const auto differs = [&](Position in_text, Position in_unit) -> Position {
    const auto base = static_cast<Code>(fit.unit[(start.phase + in_unit) % fit.period()]);
    return fit.strand.code(start.position + in_text) != base;
  };
  const Position pairs = std::min(jump.inserted, jump.deleted);
  Position from_end = 0;
  Position change = 0;
  Position best_change = 0;
  for (Position i = 0; i < pairs; ++i) {
    const Position late = differs(jump.inserted - pairs + i, jump.deleted - pairs + i);
    from_end += late;
    change += differs(i, i) - late;
    best_change = std::min(best_change, change);
  }
  return from_end + best_change;
}

}  // namespace

PORTABLE_ONCE double identity(const Fit& fit, Position monomer) {
  const Position period = fit.period();
  Position edits = 0;
  fit.walk([&](Step step, Position at, Position phase) {
    const Position inserted = step.inserted;
    const Position deleted = step.deleted;
    if (inserted + deleted <= 1 || step.is_substitution()) {
      edits += std::max(inserted, deleted);
      return;
    }
    const Position forwards = edits_of_gap(std::abs(inserted - deleted), period, monomer);
    // Skipping most of the unit is the same as repeating the rest.
    const Position backwards = edits_of_gap(inserted + period - deleted, period, monomer);
    edits += std::min(forwards + substitutions_in(fit, step, {at, phase}),
                      2 * deleted > period ? backwards : period + inserted);
  });
  return std::max(0.0, 1 - static_cast<double>(edits) / static_cast<double>(fit.range.length()));
}

PORTABLE Position slipped_bases(const Fit& fit, Position monomer) {
  Position slipped = 0;
  for (const Step step : fit.path) {
    const Position skipped = Position{step.deleted} - step.inserted;
    if (skipped > kShortGap)
      slipped += edits_of_gap(std::min(skipped, fit.period() - skipped), fit.period(), monomer);
  }
  return slipped;
}

}  // namespace dnaperiod::arrays
