#include "report/report_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "io/messages.hpp"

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

/// The number that a table prints in that format; null for NaN.
Json printed(fmt::format_string<double&> format, double value) {
  return std::isnan(value) ? Json() : Json::parse(fmt::format(format, value));
}

Json unless_zero(std::uint32_t period) { return period == 0 ? Json() : Json(period); }

Json fraction(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? Json() : printed("{:.4f}", static_cast<double>(part) / static_cast<double>(whole));
}

Json row_json(const report::Row& row, const ReportSource& source) {
  return {{"number", row.number},
          {"file", source.shows_files ? Json(short_path(source.files[row.input])) : Json()},
          {"name", short_name(row.name)},
          {"start", row.interval.start},
          {"end", row.interval.end},
          {"gc", fraction(row.gc_bases, row.valid_bases)},
          {"period", unless_zero(row.call.period())},
          {"monomer", unless_zero(row.call.monomer)},
          {"strength", printed("{:.4f}", row.call.strength.value_or(NAN))},
          {"score", printed("{:.1f}", row.call.score.value_or(NAN))},
          {"repeat_tile_fraction", fraction(row.repeat_tiles, row.scored_tiles)},
          {"arrays", row.arrays.regions},
          {"array_bases", row.arrays.bases}};
}

Json reading_json(const spectrum::Reading& reading) {
  return {{"period", printed("{:.2f}", reading.period)},
          {"power", printed("{:.3g}", reading.power)},
          {"p_value", printed("{:.3g}", reading.p_value)}};
}

Json spectrum_json(const report::Spectrum& spectrum) {
  Json periods = Json::array();
  Json powers = Json::array();
  for (const spectrum::Reading& reading : spectrum.curve) {
    if (std::isnan(reading.power)) continue;
    periods.push_back(printed("{:.2f}", reading.period));
    powers.push_back(printed("{:.4g}", reading.power));
  }
  return {{"codon", reading_json(spectrum.codon)},
          {"helical", reading_json(spectrum.helical)},
          {"significant_power", printed("{:.3g}", spectrum.significant_power)},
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
    arrays.push_back({{"start", array.start},
                      {"end", array.end},
                      {"period", array.period},
                      {"monomer", array.monomer},
                      {"copies", printed("{:.1f}", array.copies)},
                      {"identity", printed("{:.4f}", array.identity)},
                      {"unit", array.consensus}});
  }
  const report::SelfIdentity& map = portrait.self_identity;
  return {{"histogram", histogram_json(portrait.histogram)},
          {"column_length", portrait.positions.column_length()},
          {"columns", columns},
          {"arrays", arrays},
          {"self_identity", {{"window", map.window}, {"k", map.k}, {"shared_per_1000", map.shared}}},
          {"spectrum", spectrum_json(portrait.spectrum)}};
}

Json tally_json(const PeriodTally& tally, std::uint64_t Amount::*weight) {
  Json groups = Json::array();
  for (const PeriodGroup& group : commonest(tally.periods, weight, kMaxPeriodGroups)) {
    groups.push_back({{"period", group.period},
                      {"shortest", group.shortest},
                      {"longest", group.longest},
                      {"count", group.amount.regions},
                      {"bases", group.amount.bases}});
  }
  return {{"count", tally.all.regions},
          {"bases", tally.all.bases},
          {"with_period", tally.with_period.regions},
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
  const report::Settings& settings = report.settings;
  return {{"version", source.version},
          {"files", files},
          {"file_count", source.files.size()},
          {"shows_files", source.shows_files},
          {"noun", source.has_regions ? "region" : "record"},
          {"has_overlaps", source.has_overlaps},
          {"min_period", settings.min_period},
          {"max_period", settings.max_period},
          {"max_array_period", settings.arrays().max_period},
          {"min_equal", settings.min_equal},
          {"band_edges", report::band_edges(settings.max_period)},
          {"regions", tally_json(report.regions, &Amount::regions)},
          {"arrays", tally_json(report.arrays, &Amount::bases)},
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
