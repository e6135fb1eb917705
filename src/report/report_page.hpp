#pragma once

#include <span>
#include <string>
#include <string_view>

#include "report/report.hpp"

namespace dnaperiod::report {

/// What the page says of the run.
struct ReportSource {
  std::string_view version;
  std::span<const std::string> files;
  bool shows_files;   ///< beside each record
  bool has_regions;   ///< the rows are parts of records
  bool has_overlaps;  ///< some positions are in several rows
};

/// The whole page: report.html with its style and scripts, and the report as JSON, from which they draw.
std::string report_page(const Report& report, const ReportSource& source);

/// That page with DATA_GOES_HERE for the JSON. web/embed.cmake defines it.
std::string_view report_template();

}  // namespace dnaperiod::report
