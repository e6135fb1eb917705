// Places and lags at which a tract may be.
#pragma once

#include <vector>

#include "sequence/packed_sequence.hpp"
#include "trf/alignment.hpp"

namespace dnaperiod::trf {

/// The bases from `at` on come again after `lag`.
struct Candidate {
  Position at;
  Position lag;

  friend auto operator<=>(const Candidate&, const Candidate&) = default;
};

/// Those that start in a block, in order: the seeds of `arrays`, and for short lags weaker matches too.
std::vector<Candidate> find_candidates(const PackedSequence& record, Range block,
                                       const Parameters& parameters);

/// At the middle of the longest match at that lag that starts in a range.
Candidate best_match(const PackedSequence& record, Range starts, Position lag);

}  // namespace dnaperiod::trf
