// A table's columns are declared once, as a tuple. The header, the rows, the report and the C API read that.
#pragma once

#include <charconv>
#include <cstdint>
#include <limits>
#include <string_view>
#include <tuple>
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

template <typename... Columns>
std::vector<std::string_view> column_names(const Columns&... columns) {
  std::vector<std::string_view> names;
  (for_each_column(columns, [&](const auto& column) { names.push_back(column.name); }), ...);
  return names;
}

}  // namespace dnaperiod
