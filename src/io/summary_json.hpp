#pragma once

#include <cstdint>
#include <string>

#include "core/period_tally.hpp"

namespace dnaperiod {

/// The text of --summary. docs/summary.md describes it.
std::string summary_json(const PeriodTally& tally, std::uint64_t records, std::uint32_t max_period);

}  // namespace dnaperiod
