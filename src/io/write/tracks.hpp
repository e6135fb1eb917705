// Lines of BED and GFF3, for genome browsers.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "io/write/columns.hpp"
#include "sequence/interval.hpp"

namespace dnaperiod {

struct TrackItem {
  std::string_view record{};
  Interval place{};
  std::string_view label{};
  double score = kMissing;  ///< from 0 to 1
  std::string_view strand = "+";
  std::optional<std::size_t> colour{};  ///< with one, BED has nine columns, and otherwise six
};

/// Red, green and blue of the colour with that number. The first ones are the easiest to tell apart.
std::array<int, 3> track_colour(std::size_t number);

std::string bed_line(const TrackItem& item);
/// Each of the further `attributes` has a semicolon before it.
std::string gff3_line(const TrackItem& item, std::string_view type, std::string_view id,
                      std::string_view attributes);

}  // namespace dnaperiod
