#pragma once

#include <vector>

#include "arrays/parse/candidate.hpp"

namespace dnaperiod::arrays {

/// A candidate, or a part of one.
struct Reading {
  Candidate candidate;
  bool is_whole;
};

/// The parts of candidates that save most in all and do not overlap, in the order of the forward strand. Each
/// is trimmed, pays its price and has enough copies.
PORTABLE std::vector<Reading> parse(std::vector<Candidate> candidates);

}  // namespace dnaperiod::arrays
