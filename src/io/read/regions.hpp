// The regions that a user asks for, on the command line or in a BED file.
#pragma once

#include <string>
#include <string_view>

#include "sequence/interval.hpp"

namespace dnaperiod {

/// A region as typed. Names may hold a colon, so a record that is named `text` is also meant, whole.
struct RegionRequest {
  std::string text;
  std::string name;
  Interval interval;
};

/// Reads NAME, NAME:FROM, NAME:FROM-, NAME:-TO or NAME:FROM-TO, 1-based and inclusive; NAME may stand in
/// braces. Text that ends in no range is wholly a name. Throws Error if FROM is 0 or past TO.
RegionRequest parse_region(std::string_view text);

/// Adds the intervals of a BED file, plain or compressed. "-" is standard input. Throws Error.
void read_bed(const std::string& path, IntervalsByName& into);

}  // namespace dnaperiod
