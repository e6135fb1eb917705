#include "io/summary_json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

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

}  // namespace

std::string summary_json(const PeriodTally& tally, std::uint64_t records, std::uint32_t max_period) {
  const Json summary = {
      {"format_version", kFormatVersion},
      {"max_period", max_period},
      {"input_records", records},
      {"records", tally.all.regions},
      {"bases", tally.all.bases},
      {"valid_bases", tally.valid_bases},
      {"records_with_period", tally.with_period.regions},
      {"periodic_record_fraction", share(tally.with_period.regions, tally.all.regions)},
      {"periodic_base_fraction", share(tally.with_period.bases, tally.all.bases)},
      {"scored_tiles", tally.scored_tiles},
      {"repeat_tiles", tally.repeat_tiles},
      {"repeat_tile_fraction", share(tally.repeat_tiles, tally.scored_tiles)},
      {"periods_by_records", ranking(tally.periods, &Amount::regions, tally.all)},
      {"periods_by_bases", ranking(tally.periods, &Amount::bases, tally.all)},
      {"monomers_by_records", ranking(tally.monomers, &Amount::regions, tally.all)},
      {"monomers_by_bases", ranking(tally.monomers, &Amount::bases, tally.all)},
  };
  return summary.dump(2) + '\n';
}

}  // namespace dnaperiod
