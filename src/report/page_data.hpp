// What the pages of `report` and `annotate` share: their data as JSON, and how it gets into a page.
#pragma once

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>

#include "io/write/table.hpp"
#include "report/array_figure.hpp"

namespace dnaperiod::report {

using Json = nlohmann::ordered_json;

std::string short_name(std::string_view name);
/// Paths differ at their ends, so it keeps those.
std::string short_path(const std::string& path);
/// The first few.
Json short_paths(std::span<const std::string> paths);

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

std::string css_colour(std::size_t number);
Json map_json(const units::IdentityMap& map);
Json figure_json(const ArrayFigure& figure);

/// A page that has DATA_GOES_HERE, with the data there.
std::string filled_page(std::string_view blank, const Json& data);

}  // namespace dnaperiod::report
