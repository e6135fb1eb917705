// Tandem Repeats Finder's rows and mask.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "trf/search.hpp"

namespace dnaperiod::trf {

/// Six lines that say what wrote a file. The last is the version whose formats these are.
std::string credit();

/// Fields 3 to 13 of a row.
std::vector<std::string> measures(const Record& record, const Repeat& repeat);
/// With `has_flanks` it has 17 fields, and otherwise 15.
std::string data_row(const Record& record, const Repeat& repeat, bool has_flanks);
std::string masked(const Record& record, std::span<const Repeat> repeats);

}  // namespace dnaperiod::trf
