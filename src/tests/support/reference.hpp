// The definitions of docs/columns.md, written as plainly as possible. Sequences are in A, C, G, T and N.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/lag_counts.hpp"
#include "core/tile.hpp"

namespace dnaperiod::reference {

inline LagCounts histogram(std::string_view s, std::size_t reach) {
  LagCounts counts;
  for (std::size_t d = 1; d <= reach && d + 2 <= s.size(); ++d) {
    std::uint64_t matches = 0;
    std::uint64_t pairs = 0;
    for (std::size_t i = 0; i + d + 1 < s.size(); ++i) {
      if (s[i] == 'N' || s[i + 1] == 'N' || s[i + d] == 'N' || s[i + d + 1] == 'N') continue;
      ++pairs;
      matches += static_cast<int>(s[i] == s[i + d]) & static_cast<int>(s[i + 1] == s[i + d + 1]);
    }
    counts.matches.push_back(matches);
    counts.pairs.push_back(pairs);
  }
  return counts;
}

inline TileMatch best_match(std::string_view s, std::size_t start, std::size_t reach) {
  const std::string_view tile = s.substr(start, kTileLength);
  TileMatch best{};
  if (tile.find('N') != std::string_view::npos) return best;
  for (int distance = 1; distance <= static_cast<int>(std::min(reach, s.size())); ++distance) {
    for (const int offset : {-distance, distance}) {
      const auto other = static_cast<std::ptrdiff_t>(start) + offset;
      if (other < 0 || other + kTileLength > std::ssize(s)) continue;
      int equal = 0;
      for (std::size_t i = 0; i < kTileLength; ++i) equal += static_cast<int>(tile[i] == s[other + i]);
      if (!best.scored() || equal > best.equal) best = make_tile_match(offset, equal);
    }
  }
  return best;
}

inline std::vector<TileMatch> tile_profile(std::string_view s, std::size_t reach) {
  std::vector<TileMatch> tiles;
  for (std::size_t start = 0; start + kTileLength <= s.size(); start += kTileLength) {
    tiles.push_back(best_match(s, start, reach));
  }
  return tiles;
}

}  // namespace dnaperiod::reference
