#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "counts/tile.hpp"

namespace dnaperiod::report {

/// The first distance of each band of a heat map, and one past the last. The bands are even on a log scale.
std::vector<std::uint32_t> band_edges(std::uint32_t reach);

/// A region's tile profile in a bounded number of columns, which merge in pairs as the region goes on.
class PositionMap {
 public:
  struct Column {
    std::uint64_t scored = 0;  ///< tiles
    std::uint64_t equal = 0;   ///< the sum of their equal bases
    std::uint64_t most_equal = 0;
    std::vector<std::uint64_t> repeats;  ///< repeat tiles by the band of their best match; it may end early

    void add(const Column& other);
  };

  /// Takes the region's next tiles.
  void add(std::span<const TileMatch> tiles, std::span<const std::uint32_t> edges, std::uint32_t min_equal);

  std::span<const Column> columns() const { return columns_; }
  std::uint64_t column_length() const { return tiles_per_column_ * kTileLength; }

 private:
  void halve();

  std::vector<Column> columns_;
  std::uint64_t tiles_ = 0;
  std::uint64_t tiles_per_column_ = 1;
};

}  // namespace dnaperiod::report
