#include "report/report_page.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "io/messages.hpp"
#include "io/write/table.hpp"

namespace dnaperiod {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kMaxText = 100;
constexpr std::size_t kMaxListedFiles = 10;
constexpr std::size_t kMaxPeriodGroups = 300;

bool is_inside_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

std::string short_name(std::string_view name) {
  if (name.size() <= kMaxText) return std::string(name);
  std::size_t end = kMaxText;
  while (end > 0 && is_inside_character(name[end])) --end;
  return std::string(name.substr(0, end)) + "\u2026";
}

/// Paths differ at their ends.
std::string short_path(const std::string& path) {
  const std::string label = input_label(path);
  if (label.size() <= kMaxText) return std::string(label);
  return "\u2026" +
         std::string(std::find_if_not(label.end() - kMaxText, label.end(), is_inside_character), label.end());
}

/// The number that a table prints for a value; null for NA.
template <typename Value>
Json printed(const Value& value, Precision precision) {
  std::string text;
  append_value(text, value, precision);
  return text == "NA" ? Json() : Json::parse(text);
}

/// Adds a row's numeric columns to an object: those that are `shown`, or else all.
template <typename Row, typename Columns>
Json with_columns(Json object, const Row& row, const Columns& columns,
                  std::span<const std::string_view> shown = {}) {
  for_each_column(columns, [&](const auto& column) {
    if (shown.empty() || std::ranges::count(shown, column.name) != 0)
      object[std::string(column.name)] = printed(column.field(row), column.precision);
  });
  return object;
}

Json row_json(const report::Row& row, const ReportSource& source) {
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

Json spectrum_json(const report::Spectrum& spectrum) {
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

Json histogram_json(const report::LagCurve& curve) {
  Json lags = Json::array();
  Json excess = Json::array();
  for (const report::LagPoint& point : curve.points) {
    lags.push_back(point.lag);
    excess.push_back(std::lround(point.excess * 1e4));
  }
  return {{"exact_to", curve.exact_to}, {"step", curve.step}, {"lags", lags}, {"excess_per_10000", excess}};
}

Json portrait_json(const report::Portrait& portrait) {
  Json columns = Json::array();
  for (const report::PositionMap::Column& column : portrait.positions.columns()) {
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
  const report::SelfIdentity& map = portrait.self_identity;
  return {{"histogram", histogram_json(portrait.histogram)},
          {"column_length", portrait.positions.column_length()},
          {"columns", columns},
          {"arrays", arrays},
          {"self_identity", {{"window", map.window}, {"k", map.k}, {"shared_per_1000", map.shared}}},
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

Json report_json(const report::Report& report, const ReportSource& source) {
  Json files = Json::array();
  for (const std::string& path : source.files.first(std::min(kMaxListedFiles, source.files.size()))) {
    files.push_back(short_path(path));
  }
  Json rows = Json::array();
  for (const report::Row& row : report.rows) rows.push_back(row_json(row, source));
  Json portraits = Json::array();
  for (const report::Portrait& portrait : report.portraits) portraits.push_back(portrait_json(portrait));
  const PeriodsSettings& settings = report.settings.periods;
  return {{"version", source.version},
          {"files", files},
          {"file_count", source.files.size()},
          {"shows_files", source.shows_files},
          {"noun", source.has_regions ? "region" : "record"},
          {"has_overlaps", source.has_overlaps},
          {"min_period", settings.min_period},
          {"max_period", settings.max_period},
          {"max_array_period", report.settings.arrays().max_period},
          {"min_equal", settings.min_equal},
          {"band_edges", report::band_edges(settings.max_period)},
          {"regions", totals_json(report.regions, &Amount::regions)},
          {"arrays", totals_json(report.arrays, &Amount::bases)},
          {"pooled", spectrum_json(report.pooled)},
          {"rows", rows},
          {"portraits", portraits}};
}

}  // namespace

std::string report_page(const report::Report& report, const ReportSource& source) {
  constexpr std::string_view kPlaceholder = "DATA_GOES_HERE";
  const std::string_view blank = report_template();
  const std::size_t at = blank.find(kPlaceholder);
  std::string page(blank.substr(0, at));
  // Only "<" can end a script element, and in JSON it can stand only inside a string.
  for (const char byte : report_json(report, source).dump(-1, ' ', false, Json::error_handler_t::replace)) {
    page += byte == '<' ? std::string_view("\\u003c") : std::string_view(&byte, 1);
  }
  return page += blank.substr(at + kPlaceholder.size());
}

}  // namespace dnaperiod
