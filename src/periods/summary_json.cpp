#include "periods/summary_json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <string_view>

#include "io/messages.hpp"
#include "sequence/error.hpp"

namespace dnaperiod {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormatVersion = 1;
constexpr std::size_t kListLength = 20;

Json share(std::uint64_t part, std::uint64_t whole) {
  constexpr double kSteps = 1e6;  // six decimals
  if (whole == 0) return nullptr;
  return std::round(static_cast<double>(part) / static_cast<double>(whole) * kSteps) / kSteps;
}

Json ranking(const AmountsByPeriod& amounts, std::uint64_t Amount::*weight, const Amount& all) {
  Json list = Json::array();
  for (const PeriodGroup& group : commonest(amounts, weight, kListLength)) {
    list.push_back({{"period", group.period},
                    {"shortest", group.shortest},
                    {"longest", group.longest},
                    {"records", group.amount.regions},
                    {"bases", group.amount.bases},
                    {"record_fraction", share(group.amount.regions, all.regions)},
                    {"base_fraction", share(group.amount.bases, all.bases)}});
  }
  return list;
}

/// MultiQC joins the files that have the same id into one table. The hidden counts let the files of a
/// sample's parts be added up.
constexpr std::string_view kMultiqcSection = R"json({
  "id": "dnaperiod",
  "section_name": "dnaperiod",
  "description": "How much of each sample repeats itself, and at what distance.",
  "plot_type": "table",
  "pconfig": {"id": "dnaperiod_table", "title": "dnaperiod: periods"},
  "headers": {
    "records": {"title": "Regions", "description": "Records, windows or intervals", "format": "{:,.0f}"},
    "bases": {"title": "Bases", "description": "The sum of their lengths", "format": "{:,.0f}"},
    "records_with_period": {"title": "With a period", "description": "Regions that have a period",
                            "format": "{:,.0f}"},
    "periodic_base_fraction": {"title": "Periodic bases", "description": "The share of bases in those regions",
                               "format": "{:.4f}", "min": 0, "max": 1},
    "repeat_tile_fraction": {"title": "Repeat tiles", "description": "The share of tiles with a copy nearby",
                             "format": "{:.4f}", "min": 0, "max": 1},
    "period": {"title": "Period", "description": "The commonest period, by bases", "format": "{:.0f}"},
    "monomer": {"title": "Monomer", "description": "The commonest monomer, by bases", "format": "{:.0f}"},
    "scored_tiles": {"title": "Scored tile count", "format": "{:,.0f}", "hidden": true},
    "repeat_tiles": {"title": "Repeat tile count", "format": "{:,.0f}", "hidden": true}
  }
})json";

Json commonest_by_bases(const AmountsByPeriod& amounts) {
  if (amounts.empty()) return nullptr;
  return commonest(amounts, &Amount::bases, 1).front().period;
}

}  // namespace

std::string summary_json(const PeriodTotals& totals, std::uint64_t records, std::uint32_t max_period) {
  const Json summary = {
      {"format_version", kFormatVersion},
      {"max_period", max_period},
      {"input_records", records},
      {"records", totals.all.regions},
      {"bases", totals.all.bases},
      {"valid_bases", totals.valid_bases},
      {"records_with_period", totals.with_period.regions},
      {"periodic_record_fraction", share(totals.with_period.regions, totals.all.regions)},
      {"periodic_base_fraction", share(totals.with_period.bases, totals.all.bases)},
      {"scored_tiles", totals.scored_tiles},
      {"repeat_tiles", totals.repeat_tiles},
      {"repeat_tile_fraction", share(totals.repeat_tiles, totals.scored_tiles)},
      {"periods_by_records", ranking(totals.periods, &Amount::regions, totals.all)},
      {"periods_by_bases", ranking(totals.periods, &Amount::bases, totals.all)},
      {"monomers_by_records", ranking(totals.monomers, &Amount::regions, totals.all)},
      {"monomers_by_bases", ranking(totals.monomers, &Amount::bases, totals.all)},
  };
  return summary.dump(2) + '\n';
}

std::string multiqc_sample(const std::string& path) {
  constexpr std::string_view kEnding = "_mqc.json";
  const std::string name = path.substr(path.rfind('/') + 1);
  if (name.size() <= kEnding.size() || !name.ends_with(kEnding)) {
    throw Error("MultiQC finds only a file named SAMPLE_mqc.json, not " + excerpt(name));
  }
  return name.substr(0, name.size() - kEnding.size());
}

std::string multiqc_json(const PeriodTotals& totals, const std::string& sample) {
  Json section = Json::parse(kMultiqcSection);
  section["data"][sample] = {
      {"records", totals.all.regions},
      {"bases", totals.all.bases},
      {"records_with_period", totals.with_period.regions},
      {"periodic_base_fraction", share(totals.with_period.bases, totals.all.bases)},
      {"repeat_tile_fraction", share(totals.repeat_tiles, totals.scored_tiles)},
      {"period", commonest_by_bases(totals.periods)},
      {"monomer", commonest_by_bases(totals.monomers)},
      {"scored_tiles", totals.scored_tiles},
      {"repeat_tiles", totals.repeat_tiles},
  };
  return section.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace dnaperiod
