#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/write/columns.hpp"

namespace dnaperiod {

// These add a value to `text` as every table prints it.
void append_value(std::string& text, std::string_view value, Precision precision);
void append_value(std::string& text, std::uint64_t value, Precision precision);
void append_value(std::string& text, double value, Precision precision);
/// The numbers before the first zero, with commas; NA if there are none.
void append_value(std::string& text, std::span<const std::uint32_t> numbers, Precision precision);

inline void append_value(std::string& text, std::uint32_t value, Precision precision) {
  append_value(text, std::uint64_t{value}, precision);
}

template <typename Value>
void append_value(std::string& text, const std::optional<Value>& value, Precision precision) {
  value ? append_value(text, *value, precision) : append_value(text, "NA", precision);
}

}  // namespace dnaperiod
