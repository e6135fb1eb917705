#include "report/report_page.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "report/page_data.hpp"

namespace dnaperiod::report {
namespace {

constexpr std::size_t kMaxPeriodGroups = 300;

Json row_json(const Row& row, const ReportSource& source) {
  constexpr auto kShown = std::to_array<std::string_view>(
      {"start", "end", "gc", "period", "monomer", "strength", "score", "repeat_tile_fraction"});
  const Json record = {{"number", row.number},
                       {"file", source.shows_files ? Json(short_path(source.files[row.input])) : Json()},
                       {"name", short_name(row.name)}};
  Json all = with_columns(record, row.periods, kPeriodsColumns, kShown);
  all["arrays"] = row.arrays.regions;
  all["array_bases"] = row.arrays.bases;
  return all;
}

Json spectrum_json(const Spectrum& spectrum) {
  constexpr Precision kCurvePrecision{std::chars_format::general, 4};
  Json periods = Json::array();
  Json powers = Json::array();
  for (const spectrum::Row& point : spectrum.curve) {
    if (std::isnan(point.power)) continue;
    periods.push_back(printed(point.period, spectrum::kPeriodPrecision));
    powers.push_back(printed(point.power, kCurvePrecision));
  }
  return {{"codon", with_columns({}, spectrum.codon, spectrum::kColumns)},
          {"helical", with_columns({}, spectrum.helical, spectrum::kColumns)},
          {"significant_power", printed(spectrum.significant_power, spectrum::kPowerPrecision)},
          {"periods", periods},
          {"powers", powers}};
}

Json histogram_json(const LagCurve& curve) {
  Json lags = Json::array();
  Json excess = Json::array();
  for (const LagPoint& point : curve.points) {
    lags.push_back(point.lag);
    excess.push_back(std::lround(point.excess * 1e4));
  }
  return {{"exact_to", curve.exact_to}, {"step", curve.step}, {"lags", lags}, {"excess_per_10000", excess}};
}

Json portrait_json(const Portrait& portrait) {
  Json columns = Json::array();
  for (const PositionMap::Column& column : portrait.positions.columns()) {
    columns.push_back({{"scored", column.scored},
                       {"equal", column.equal},
                       {"most", column.most_equal},
                       {"repeats", column.repeats}});
  }
  Json arrays = Json::array();
  for (const TandemArray& array : portrait.arrays) {
    arrays.push_back(with_columns({}, array, std::tuple_cat(kPlaceColumns, kUnitColumns)));
    arrays.back()["unit"] = array.consensus;
  }
  Json figures = Json::array();
  for (const ArrayFigure& figure : portrait.large_arrays) figures.push_back(figure_json(figure));
  return {{"histogram", histogram_json(portrait.histogram)},
          {"column_length", portrait.positions.column_length()},
          {"columns", columns},
          {"arrays", arrays},
          {"map", map_json(portrait.map)},
          {"large_arrays", figures},
          {"spectrum", spectrum_json(portrait.spectrum)}};
}

Json totals_json(const PeriodTotals& totals, std::uint64_t Amount::*weight) {
  Json groups = Json::array();
  for (const PeriodGroup& group : commonest(totals.periods, weight, kMaxPeriodGroups)) {
    groups.push_back({{"period", group.period},
                      {"shortest", group.shortest},
                      {"longest", group.longest},
                      {"count", group.amount.regions},
                      {"bases", group.amount.bases}});
  }
  return {{"count", totals.all.regions},
          {"bases", totals.all.bases},
          {"with_period", totals.with_period.regions},
          {"periods", groups}};
}

Json report_json(const Report& report, const ReportSource& source) {
  Json rows = Json::array();
  for (const Row& row : report.rows) rows.push_back(row_json(row, source));
  Json portraits = Json::array();
  for (const Portrait& portrait : report.portraits) portraits.push_back(portrait_json(portrait));
  const PeriodsSettings& settings = report.settings.periods;
  return {{"version", source.version},
          {"files", short_paths(source.files)},
          {"file_count", source.files.size()},
          {"shows_files", source.shows_files},
          {"noun", source.has_regions ? "region" : "record"},
          {"has_overlaps", source.has_overlaps},
          {"min_period", settings.min_period},
          {"max_period", settings.max_period},
          {"max_array_period", report.settings.arrays().max_period},
          {"min_equal", settings.min_equal},
          {"band_edges", band_edges(settings.max_period)},
          {"regions", totals_json(report.regions, &Amount::regions)},
          {"arrays", totals_json(report.arrays, &Amount::bases)},
          {"pooled", spectrum_json(report.pooled)},
          {"pair_map", map_json(report.pair_map)},
          {"rows", rows},
          {"portraits", portraits}};
}

}  // namespace

std::string report_page(const Report& report, const ReportSource& source) {
  return filled_page(report_template(), report_json(report, source));
}

}  // namespace dnaperiod::report
