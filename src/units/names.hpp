// How classes and variants are written.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "units/classes/model.hpp"

namespace dnaperiod::units {

/// Each class's number, from 1: those of the unit in order from `first`, and then the others that are used.
std::vector<std::size_t> number_classes(const Model& model, ClassNumber first, const Labels& labels);

/// Such as 4/7.
std::string hybrid_name(std::string_view head, std::string_view tail);

/// Such as 1-3_4/7_8-11. What stands before a name's number is written only where it changes.
std::string variant_name(std::span<const std::string_view> classes);

}  // namespace dnaperiod::units
