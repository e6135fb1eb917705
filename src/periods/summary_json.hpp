#pragma once

#include <cstdint>
#include <string>

#include "periods/period_tally.hpp"

namespace dnaperiod {

/// The text of --summary. docs/summary.md describes it.
std::string summary_json(const PeriodTally& tally, std::uint64_t records, std::uint32_t max_period);

/// The sample that a --multiqc file stands for: its name, less the ending by which MultiQC finds it.
/// Throws Error if it has no such name.
std::string multiqc_sample(const std::string& path);

/// The text of --multiqc: one row of a table in MultiQC's custom content. docs/pipelines.md describes it.
std::string multiqc_json(const PeriodTally& tally, const std::string& sample);

}  // namespace dnaperiod
