// The totals of an annotation as JSON: summary.json, and a table for MultiQC.
#pragma once

#include <filesystem>
#include <string>

#include "annotate/annotation.hpp"

namespace dnaperiod::annotate {

std::string summary_json(const Annotation& annotation, const std::string& sample);
std::string multiqc_json(const Annotation& annotation, const std::string& sample);

/// The sample of the summary.json at that path; empty if it is no such file.
std::string sample_of_summary(const std::filesystem::path& path);

}  // namespace dnaperiod::annotate
