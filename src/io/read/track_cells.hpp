// The cells of a line of a numeric table.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace dnaperiod {

using Cells = std::vector<std::string_view>;

/// A tab, a semicolon or a comma, the first of these that the line has; otherwise a space, for any blanks.
char find_separator(std::string_view line);

/// The cells, without the blanks and quotes around them.
void split_cells(std::string_view line, char separator, Cells& cells);

/// The number of cells up to the last that is not empty.
std::size_t filled_width(const Cells& cells);

/// A number, or NaN for an empty cell, an infinity or a usual word for a missing value. Otherwise nothing.
std::optional<double> parse_value(std::string_view cell);

/// A whole number that is not negative.
std::optional<std::uint64_t> parse_position(std::string_view cell);

bool equal_but_for_case(std::string_view first, std::string_view second);

}  // namespace dnaperiod
