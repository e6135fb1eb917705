#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "series/diagonal_search.hpp"

namespace dnaperiod::cpu {

/// Setting up a tile's bars is then a small part of its work.
inline constexpr std::uint32_t kBandWidth = 512;

struct SeriesTile {
  std::uint32_t first_row;
  std::uint32_t rows;  ///< all of them have a pair on the first diagonal
  std::uint32_t first_diagonal;
};

/// Lowers the keys of a tile's windows. Threads may share `keys`.
void search_tile(const series::WindowArrays& windows, const SeriesTile& tile,
                 std::span<std::atomic<series::Key>> keys);

/// The z-normalised distance of two windows that vary, summed term by term, so that it is exact near zero
/// too.
double window_distance(const series::WindowArrays& windows, std::uint32_t i, std::uint32_t j);

}  // namespace dnaperiod::cpu
