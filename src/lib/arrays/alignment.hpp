// Edit-distance alignment, by edlib.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/arrays/letters.hpp"

namespace dnaperiod::arrays {

/// One column of an alignment. An insertion is a letter that only the query has.
enum class Step : std::uint8_t { kMatch, kInsertion, kDeletion, kMismatch };

struct Alignment {
  Position edits = 0;
  Range target;
  std::vector<Step> steps;
};

/// The whole of `query` against the part of `target` that fits it best. Neither may be empty.
Alignment align_within(std::string_view query, std::string_view target);

/// Only where that part ends, if it takes at most `max_edits`. This is much cheaper in a long target.
std::optional<Position> end_within(std::string_view query, std::string_view target, Position max_edits);

}  // namespace dnaperiod::arrays
