// The unit of an array, and how well the array fits it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/arrays/letters.hpp"
#include "lib/arrays/alignment.hpp"

namespace dnaperiod::arrays {

struct Consensus {
  std::string unit;
  double identity = 0;  ///< matches / columns
};

/// The majority unit, of about `period` letters, of an array that is longer than that.
Consensus find_consensus(std::span<const Word> words, Range array, Position period);

/// The identity of an array with the endless repetition of `unit`.
double measure_identity(std::span<const Word> words, Range array, std::string_view unit);

/// Aligns a short text with the repetition of `unit`, at the phase that fits best. The alignment's target
/// counts from the start of a copy.
Alignment align_to_unit(std::string_view text, std::string_view unit);

}  // namespace dnaperiod::arrays
