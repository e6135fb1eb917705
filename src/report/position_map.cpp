#include "report/position_map.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace dnaperiod::report {
namespace {

/// Each column, and each band of the default reach, is then three pixels or more.
constexpr std::size_t kMaxColumns = 256;
constexpr std::uint32_t kBandsToGrowByOne = 10;

}  // namespace

std::vector<std::uint32_t> band_edges(std::uint32_t reach) {
  std::vector<std::uint32_t> edges = {1};
  while (edges.back() <= reach) {
    edges.push_back(std::min(reach + 1, edges.back() + std::max(1U, edges.back() / kBandsToGrowByOne)));
  }
  return edges;
}

void PositionMap::Column::add(const Column& other) {
  scored += other.scored;
  equal += other.equal;
  most_equal = std::max(most_equal, other.most_equal);
  repeats.resize(std::max(repeats.size(), other.repeats.size()));
  for (std::size_t band = 0; band < other.repeats.size(); ++band) repeats[band] += other.repeats[band];
}

void PositionMap::add(std::span<const TileMatch> tiles, std::span<const std::uint32_t> edges,
                      std::uint32_t min_equal) {
  for (const TileMatch tile : tiles) {
    if (tiles_ == kMaxColumns * tiles_per_column_) halve();
    if (tiles_++ == columns_.size() * tiles_per_column_) columns_.emplace_back();
    if (!tile.scored()) continue;
    Column& column = columns_.back();
    const auto equal = static_cast<std::uint64_t>(tile.equal);
    ++column.scored;
    column.equal += equal;
    column.most_equal = std::max(column.most_equal, equal);
    if (equal < min_equal) continue;
    const auto distance = static_cast<std::uint32_t>(std::abs(tile.offset));
    const auto band = static_cast<std::size_t>(std::ranges::upper_bound(edges, distance) - edges.begin() - 1);
    column.repeats.resize(std::max(column.repeats.size(), band + 1));
    ++column.repeats[band];
  }
}

void PositionMap::halve() {
  std::vector<Column> merged(columns_.size() / 2);
  for (std::size_t i = 0; i < columns_.size(); ++i) merged[i / 2].add(columns_[i]);
  columns_ = std::move(merged);
  tiles_per_column_ *= 2;
}

}  // namespace dnaperiod::report
