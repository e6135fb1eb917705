#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "io/read/track.hpp"

namespace dnaperiod {

struct BinRow {
  std::uint64_t line;
  std::uint64_t start;
  std::uint64_t end;
  double value;
};

/// The track of one chromosome's rows, which are one or more. Whole bins that have no row become missing
/// values. Throws TrackFault if the bins are not even and in order.
Track place_in_bins(std::string name, std::span<const BinRow> rows, std::size_t max_values);

}  // namespace dnaperiod
