// A table's columns are declared once, as a tuple. The header, the rows, the report and the C API read that.
#pragma once

#include <charconv>
#include <cstdint>
#include <limits>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

namespace dnaperiod {

/// A double that prints as NA.
inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

constexpr double fraction(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? kMissing : static_cast<double>(part) / static_cast<double>(whole);
}

/// How a double prints: as %.Nf or %.Ng.
struct Precision {
  std::chars_format style;
  int digits;
};

inline constexpr Precision kFraction{std::chars_format::fixed, 4};
inline constexpr Precision kOneDecimal{std::chars_format::fixed, 1};

/// A value that is a user's text, which a spreadsheet must not run.
struct Name {
  std::string_view text;
};

constexpr std::string_view strand_sign(bool is_reverse) { return is_reverse ? "-" : "+"; }

template <typename Field>
struct Column {
  std::string_view name;
  Field field;  ///< takes a row, and gives the member
  Precision precision;
};

template <typename Field>
constexpr Column<Field> make_column(std::string_view name, Field field, Precision precision = kFraction) {
  return {name, field, precision};
}

/// The column of a row's member of that name. It fits any type of row that has one. A Precision may follow.
#define DNAPERIOD_COLUMN(member, ...) \
  make_column(                        \
      #member, [](auto& row) -> auto& { return row.member; } __VA_OPT__(, ) __VA_ARGS__)

/// What follows `name` in every table.
inline constexpr std::tuple kPlaceColumns{DNAPERIOD_COLUMN(start), DNAPERIOD_COLUMN(end)};

template <typename Columns, typename Visit>
constexpr void for_each_column(const Columns& columns, const Visit& visit) {
  std::apply([&](const auto&... column) { (visit(column), ...); }, columns);
}

enum class ValueType { kInteger, kReal, kText };

struct Heading {
  std::string_view name;
  ValueType type = ValueType::kText;
  bool may_be_missing = false;
};

template <typename Value>
constexpr Heading heading_of(std::string_view name) {
  if constexpr (requires(Value value) { value.has_value(); }) {
    return {name, heading_of<typename Value::value_type>(name).type, true};
  } else if constexpr (std::is_integral_v<Value>) {
    return {name, ValueType::kInteger, false};
  } else {
    return {name, std::is_floating_point_v<Value> ? ValueType::kReal : ValueType::kText,
            !std::is_same_v<Value, Name>};
  }
}

template <typename Row, typename Columns>
void add_headings(std::vector<Heading>& all, const Columns& columns) {
  for_each_column(columns, [&]<typename Field>(const Column<Field>& column) {
    all.push_back(heading_of<std::remove_cvref_t<std::invoke_result_t<Field, const Row&>>>(column.name));
  });
}

/// Takes a type of row for each tuple of columns.
template <typename... Row, typename... Columns>
std::vector<Heading> headings(const Columns&... columns) {
  std::vector<Heading> all;
  (add_headings<Row>(all, columns), ...);
  return all;
}

}  // namespace dnaperiod
