// A table in memory, as the library gives it: typed columns, whose values are those that the text would show.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/write/columns.hpp"

namespace dnaperiod {

/// An integer, the bits of a double, or where a text starts; or else kMissingCell.
using Cell = std::int64_t;
/// As a double, it is not a number.
inline constexpr Cell kMissingCell = -1;

// These give the cell of a value. A text is added to `texts`, with a zero after it.
Cell cell_of(std::string& texts, Name name, Precision precision);
Cell cell_of(std::string& texts, std::string_view text, Precision precision);
Cell cell_of(std::string& texts, double value, Precision precision);
Cell cell_of(std::string& texts, std::span<const std::uint32_t> numbers, Precision precision);
inline Cell cell_of(std::string& /*texts*/, std::integral auto value, Precision /*precision*/) {
  return static_cast<Cell>(value);
}

struct ValueColumn {
  Heading heading;
  std::vector<std::int64_t> integers{};  ///< of texts: where each starts
  std::vector<double> reals{};
  std::vector<std::uint8_t> missing{};
};

struct Values {
  /// Adds rows that all begin with the `shared` cells.
  void add_rows(std::span<const Cell> cells, std::string_view their_texts, std::span<const Cell> shared = {},
                std::string_view shared_texts = "");

  std::vector<ValueColumn> columns;
  std::string texts{"NA", sizeof "NA"};  ///< a missing text is the first
};

}  // namespace dnaperiod
