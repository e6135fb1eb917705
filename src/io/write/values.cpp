#include "io/write/values.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "io/write/value_text.hpp"

namespace dnaperiod {
namespace {

/// The double that is nearest to the printed number.
double as_printed(double value, Precision precision) {
  constexpr std::array kScales{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
  if (precision.style == std::chars_format::fixed) {
    const double scale = kScales.at(precision.digits);
    const double whole = std::rint(value * scale);
    // The product is off by under 1e-6 here, so only near a half can it round the wrong way.
    if (std::abs(whole) < 1e9 && std::abs(value * scale - whole) < 0.499) return whole / scale;
  }
  std::string text;
  append_value(text, value, precision);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

}  // namespace

Cell cell_of(std::string& texts, Name name, Precision /*precision*/) {
  const auto start = static_cast<Cell>(texts.size());
  (texts += name.text) += '\0';
  return start;
}

Cell cell_of(std::string& texts, std::string_view text, Precision precision) {
  return text == "NA" ? kMissingCell : cell_of(texts, Name{text}, precision);
}

Cell cell_of(std::string& /*texts*/, double value, Precision precision) {
  return std::isnan(value) ? kMissingCell : std::bit_cast<Cell>(as_printed(value, precision));
}

Cell cell_of(std::string& texts, std::span<const std::uint32_t> numbers, Precision precision) {
  std::string text;
  append_value(text, numbers, precision);
  return cell_of(texts, text, precision);
}

void Values::add_rows(std::span<const Cell> cells, std::string_view their_texts, std::span<const Cell> shared,
                      std::string_view shared_texts) {
  const std::size_t width = columns.size() - shared.size();
  const std::size_t rows = cells.size() / width;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    ValueColumn& column = columns[i];
    const bool is_shared = i < shared.size();
    const auto cell = [&](std::size_t row) {
      return is_shared ? shared[i] : cells[row * width + i - shared.size()];
    };
    const auto append = [&](auto& values, const auto& value_of) {
      const std::size_t first = values.size();
      values.resize(first + rows);
      for (std::size_t row = 0; row < rows; ++row) values[first + row] = value_of(cell(row));
    };
    append(column.missing, [](Cell one) { return std::uint8_t{one == kMissingCell}; });
    if (column.heading.type == ValueType::kReal) {
      append(column.reals,
             [](Cell one) { return one == kMissingCell ? kMissing : std::bit_cast<double>(one); });
    } else {
      const Cell first_text = std::ssize(texts) + (is_shared ? 0 : std::ssize(shared_texts));
      const Cell origin = column.heading.type == ValueType::kText ? first_text : 0;
      append(column.integers, [origin](Cell one) { return one == kMissingCell ? 0 : origin + one; });
    }
  }
  (texts += shared_texts) += their_texts;
}

}  // namespace dnaperiod
