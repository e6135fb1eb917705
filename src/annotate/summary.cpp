#include "annotate/summary.hpp"

#include <fstream>

#include "report/page_data.hpp"

namespace dnaperiod::annotate {
namespace {

using report::Json;

constexpr int kFormatVersion = 1;
constexpr std::string_view kFormat = "dnaperiod annotate";
constexpr std::size_t kListedFamilies = 20;
constexpr Precision kShare{std::chars_format::fixed, 6};

constexpr std::string_view kMultiqcSection = R"json({
  "id": "dnaperiod_annotate",
  "section_name": "dnaperiod annotate",
  "description": "Tandem repeats and telomeres of each sample.",
  "plot_type": "table",
  "pconfig": {"id": "dnaperiod_annotate_table", "title": "dnaperiod: annotate"},
  "headers": {
    "records": {"title": "Records", "format": "{:,.0f}"},
    "bases": {"title": "Bases", "format": "{:,.0f}"},
    "tandem_fraction": {"title": "In arrays", "description": "The share of bases in tandem arrays",
                        "format": "{:.4f}", "min": 0, "max": 1},
    "families": {"title": "Families", "format": "{:,.0f}"},
    "top_monomer": {"title": "Top monomer", "description": "The monomer of the largest family", "format": "{:.0f}"},
    "gaps": {"title": "Gaps", "format": "{:,.0f}"},
    "telomere_motif": {"title": "Telomere motif"},
    "telomeres": {"title": "Telomeres", "description": "Ends of records that have one", "format": "{:,.0f}"},
    "t2t_records": {"title": "T2T", "description": "Records with both telomeres and no gap", "format": "{:,.0f}"}
  }
})json";

Json or_null(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

Json totals_json(const Annotation& annotation) {
  const auto& [arrays, array_bases, gaps, telomeres, t2t_records] = annotation.totals;
  const std::vector<Family>& families = annotation.families.list;
  const auto of_assembly = [&](const Json& value) { return annotation.survey.is_reads ? Json() : value; };
  return {{"records", annotation.survey.record_count},
          {"bases", annotation.survey.bases},
          {"arrays", arrays},
          {"array_bases", array_bases},
          {"tandem_fraction", report::printed(fraction(array_bases, annotation.survey.bases), kShare)},
          {"families", families.size()},
          {"top_monomer", families.empty() ? Json() : Json(families.front().monomer)},
          {"gaps", of_assembly(gaps)},
          {"telomere_motif", of_assembly(or_null(annotation.telomere_motif))},
          {"telomeres", of_assembly(telomeres)},
          {"t2t_records", of_assembly(t2t_records)}};
}

std::string text_of(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string summary_json(const Annotation& annotation, const std::string& sample) {
  Json summary = {{"format", kFormat},
                  {"format_version", kFormatVersion},
                  {"sample", sample},
                  {"input", annotation.survey.is_reads ? "reads" : "assembly"}};
  summary.update(totals_json(annotation));
  summary["warnings"] = annotation.warnings;
  Json& listed = summary["top_families"] = Json::array();
  const std::span families = annotation.families.list;
  for (const Family& one : families.first(std::min(families.size(), kListedFamilies))) {
    listed.push_back({{"family", one.family},
                      {"name", or_null(one.name)},
                      {"monomer", one.monomer},
                      {"bases", one.bases},
                      {"fraction", report::printed(one.fraction, kShare)}});
  }
  return text_of(summary);
}

std::string multiqc_json(const Annotation& annotation, const std::string& sample) {
  Json section = Json::parse(kMultiqcSection);
  const Json totals = totals_json(annotation);
  Json row;
  for (const auto& column : section["headers"].items()) row[column.key()] = totals[column.key()];
  section["data"][sample] = row;
  return text_of(section);
}

std::string sample_of_summary(const std::filesystem::path& path) {
  const Json summary = Json::parse(std::ifstream(path), nullptr, false);
  const bool is_ours = summary.is_object() && summary.value("format", Json()) == kFormat &&
                       summary.value("sample", Json()).is_string();
  return is_ours ? summary["sample"].get<std::string>() : "";
}

}  // namespace dnaperiod::annotate
