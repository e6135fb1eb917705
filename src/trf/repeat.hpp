// One row of Tandem Repeats Finder, as docs/trf.md defines it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "trf/alignment.hpp"

namespace dnaperiod::trf {

struct Repeat {
  Alignment alignment;
  Position period = 0;
  double copies = 0;
  // Of each copy against the next.
  Position matches = 0;
  Position mismatches = 0;
  Position indels = 0;

  Range tract() const { return alignment.tract; }
  Position percent(Position count) const {
    return 100 * count / std::max<Position>(1, matches + mismatches + indels);
  }
};

Repeat describe(std::string_view text, Alignment alignment);

/// A pattern, and a position of the text at which it starts.
struct Draft {
  std::string pattern;
  Position at;
};

/// What most copies agree on; empty if that is the alignment's own pattern.
std::optional<Draft> consensus(std::string_view text, const Alignment& alignment);

/// Sorts the rows, and drops those that come twice. Unless `keeps_redundant`, it also drops each that another
/// reads as well with the same period, or nearly as well with a divisor of it.
void reduce(std::vector<Repeat>& repeats, bool keeps_redundant);

}  // namespace dnaperiod::trf
