// The unit of an array, and how well the array fits it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "arrays/letters.hpp"

namespace dnaperiod::arrays {

struct Consensus {
  std::string unit;
  double divergence = 1;  ///< edits per position of the array
};

/// The majority unit of an array, starting from a draft of it.
Consensus find_consensus(std::span<const Word> words, Range array, std::string draft);

/// The edits per position that turn an array into copies of `unit`, which may lack parts of it at no cost.
double measure_divergence(std::span<const Word> words, Range array, std::string_view unit);

/// 1 less the edits per position that turn an array into the unbroken repetition of `unit`.
double measure_identity(std::span<const Word> words, Range array, std::string_view unit);

}  // namespace dnaperiod::arrays
