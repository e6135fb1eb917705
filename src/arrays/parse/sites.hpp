// Where a seed is tried, and whether.
#pragma once

#include <optional>

#include "arrays/seeds/chain.hpp"
#include "arrays/strand.hpp"

namespace dnaperiod::arrays {

/// Whether a range and its flanks read earlier in the alphabet on the other strand. A seed is worked on along
/// the strand that comes first, so no tie depends on the strand of the input.
PORTABLE bool prefers_other_strand(const Strand& strand, Range range);

PORTABLE Position longest_site(Position lag);

/// Where to take a draft in a range of a seed: in the part that is described worst so far. It is empty if
/// even that part is described better than the seed's evidence promises.
PORTABLE std::optional<Range> choose_site(const Strand& strand, Range range, const Chain& seed);

}  // namespace dnaperiod::arrays
