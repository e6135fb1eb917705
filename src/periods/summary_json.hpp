#pragma once

#include <cstdint>
#include <string>

#include "periods/totals.hpp"

namespace dnaperiod {

/// The text of --summary. docs/summary.md describes it.
std::string summary_json(const PeriodTotals& totals, std::uint64_t records, std::uint32_t max_period);

/// The sample that a --multiqc file stands for: its name, less the ending by which MultiQC finds it.
/// Throws Error if it has no such name.
std::string multiqc_sample(const std::string& path);

/// The text of --multiqc: one row of a table in MultiQC's custom content. docs/pipelines.md describes it.
std::string multiqc_json(const PeriodTotals& totals, const std::string& sample);

}  // namespace dnaperiod
