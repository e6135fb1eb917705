#pragma once

#include <cstdint>

#include "periods/period_call.hpp"
#include "periods/repeat_tiles.hpp"
#include "periods/teeth.hpp"

namespace dnaperiod {

/// Finds the runs of tiles whose matches lie a whole number of periods or monomers away, and inside the run.
Stretches find_stretches(const LagSums& sums, const RepeatTiles& tiles, std::uint64_t length,
                         const Peak& period, const Peak& monomer);

}  // namespace dnaperiod
