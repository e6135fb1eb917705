#pragma once

#include "arrays/range.hpp"
#include "periods/classic_ranking.hpp"
#include "sequence/packed_sequence.hpp"

namespace dnaperiod::trf {

/// The lags at which a tract is most like itself, by the classic ranking.
TopPeriods top_lags(const PackedSequence& record, arrays::Range tract, arrays::Position max_lag);

}  // namespace dnaperiod::trf
