#pragma once

#include <span>
#include <string>

#include "arrays/letters.hpp"

namespace dnaperiod::arrays {

/// A typical copy, of about `period` letters, from an array that is longer than that.
std::string draft_unit(std::span<const Word> words, Range array, Position period);

}  // namespace dnaperiod::arrays
