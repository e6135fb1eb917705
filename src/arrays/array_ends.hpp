// Where a unit stops fitting.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "arrays/consensus.hpp"
#include "arrays/letters.hpp"

namespace dnaperiod::arrays {

/// The ends of an array to the base, from rough ones. They stay within `room`.
Range refine_ends(std::span<const Word> words, Range rough, Range room, const Consensus& consensus);

/// A part of an array that a unit fits much worse than the rest, if it is large enough to be an array of its
/// own. What it leaves on either side is nothing, or is also large enough.
std::optional<Range> find_misfit(std::span<const Word> words, Range array, std::string_view unit);

}  // namespace dnaperiod::arrays
