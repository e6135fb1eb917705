#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace dnaperiod::units {

/// The substitutions, insertions and deletions that turn one text into the other, or `limit` + 1 if there are
/// more. Where the best alignment passes a gap of hundreds of bases, it may count a worse one.
std::int64_t edit_distance(std::string_view a, std::string_view b, std::int64_t limit = INT32_MAX);

/// The same, but it gives up as soon as the edits so far are well ahead of their share of the limit. So it
/// takes little time for texts that are not alike.
std::int64_t edit_distance_if_even(std::string_view a, std::string_view b, std::int64_t limit);

/// By that alignment: where in `a` each base of `b` starts, and where the last one ends. A base takes the
/// insertion after it along.
std::vector<std::uint32_t> paired_positions(std::string_view a, std::string_view b);

}  // namespace dnaperiod::units
