// The definitions of the manual, written as plainly as possible. Sequences are in A, C, G, T and N.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "counts/lag_counts.hpp"
#include "counts/summary.hpp"
#include "counts/tile.hpp"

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

inline Summary summary(std::string_view s, const std::vector<TileMatch>& tiles, int min_equal) {
  Summary result{};
  result.valid_bases = s.size() - std::ranges::count(s, 'N');
  result.gc_bases = std::ranges::count(s, 'C') + std::ranges::count(s, 'G');
  result.tiles = tiles.size();

  std::string marks;
  std::vector<std::uint64_t> scored;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    marks += tiles[i].scored() && tiles[i].equal >= min_equal ? 'R' : '.';
    if (!tiles[i].scored()) continue;
    const std::uint64_t equal = tiles[i].equal;
    if (scored.empty() || equal > result.best.equal) result.best = {equal, i};
    if (scored.empty() || equal < result.worst.equal) result.worst = {equal, i};
    ++result.identities[equal];
    scored.push_back(equal);
  }
  std::ranges::sort(scored);
  result.scored_tiles = scored.size();
  if (!scored.empty()) result.median = scored[(scored.size() - 1) / 2];
  for (std::string run = "R"; marks.find(run) != std::string::npos; run += 'R') {
    result.runs.longest = run.size();
    if (marks.starts_with(run)) result.runs.leading = run.size();
    if (marks.ends_with(run)) result.runs.trailing = run.size();
  }
  return result;
}

}  // namespace dnaperiod::reference
