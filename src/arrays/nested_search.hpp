#pragma once

#include <vector>

#include "arrays/span_collector.hpp"

namespace dnaperiod::arrays {

/// A long trial unit hides the arrays inside it, and joins several satellites, or both strands of one, if it
/// holds them all. Where `range` turns out to be no array, this appends those that shorter units find in it.
void search_again(const Candidate& candidate, Range range, ArraySettings settings,
                  std::vector<TandemArray>& arrays);

}  // namespace dnaperiod::arrays
