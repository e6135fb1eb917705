#pragma once

#include <string>
#include <vector>

#include "sequence/packed_sequence.hpp"
#include "trf/repeat.hpp"

namespace dnaperiod::trf {

struct Record {
  std::string title;
  std::string letters;  ///< in upper case
  PackedSequence packed;
};

/// The repeats that start in a block of the record, or shortly before it, wherever they end.
std::vector<Repeat> search(const Record& record, Range block, const Parameters& parameters);

}  // namespace dnaperiod::trf
