#pragma once

#include <functional>

#include "sequence/sequence_source.hpp"
#include "trf/search.hpp"

namespace dnaperiod::trf {

/// Gives each record with its rows, in order. The source must keep its text. A record is held whole, since
/// its rows quote it, and its blocks are searched side by side.
void find_repeats(SequenceSource& source, const Parameters& parameters, unsigned threads,
                  const std::function<void(const Record&, const std::vector<Repeat>&)>& take);

}  // namespace dnaperiod::trf
