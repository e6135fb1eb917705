#include "series/diagonal_search.hpp"

#include <numbers>
#include <numeric>

#include "sequence/packed_sequence.hpp"

namespace dnaperiod::series {
namespace {

/// A tile starts with a full sum for each diagonal, which costs about as much as one window's worth of rows.
constexpr std::uint64_t kHeightInWindows = 32;
constexpr std::uint64_t kLeastHeight = 4096;

}  // namespace

Tiling::Tiling(const WindowArrays& windows, std::uint32_t band_width)
    : height(static_cast<std::uint32_t>(std::min<std::uint64_t>(
          windows.count, std::max(kLeastHeight, kHeightInWindows * windows.length)))) {
  const std::uint32_t first = windows.exclusion() + 1;
  if (first >= windows.count) return;
  const std::size_t count = ceil_div(windows.count - first, band_width);
  auto stride = static_cast<std::size_t>(static_cast<double>(count) / std::numbers::phi);
  while (std::gcd(stride, count) != 1) ++stride;
  for (std::size_t i = 0; i < count; ++i) {
    bands.push_back(first + static_cast<std::uint32_t>(i * stride % count) * band_width);
  }
}

}  // namespace dnaperiod::series
