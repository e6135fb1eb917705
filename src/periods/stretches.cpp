#include "periods/stretches.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace dnaperiod {
namespace {

/// A voter on the comb gains 1, a poorer match on it less, and every tile costs kTileCost. So a stretch needs
/// a voter in every fourth tile.
constexpr double kPoorGain = 0.6;
constexpr double kTileCost = 0.25;
/// One voter makes a stretch, or two poorer matches.
constexpr double kLeastScore = 0.7;
/// A stretch ends once it has lost this much: at an insertion of about 1000 bases.
constexpr double kDrop = 4.5;
constexpr auto kLongestGap = static_cast<std::uint64_t>(kDrop / kTileCost * kTileLength);
/// Two copies make an array, but the tiles at its ends are partly outside.
constexpr double kLeastCopies = 1.5;
/// The standard deviations by which a poor match must beat a tile's mean likeness to another.
constexpr double kPoorSigmas = 4.5;

bool is_multiple(Lag distance, const Peak& unit) {
  const Lag k = std::max(1, (distance + unit.lag / 2) / unit.lag);
  const Lag slack = std::max(unit.radius_at(k), distance / 128);
  return std::abs(distance - k * unit.lag) <= std::min(slack, unit.lag / 6);
}

bool supports(const RepeatTile& tile, const Peak& unit) {
  return unit.lag <= RepeatTile::kShortPeriod ? (tile.short_periods >> (unit.lag - 1) & 1) != 0
                                              : is_multiple(tile.distance(), unit);
}

/// The equal bases that a match needs to count at all.
double least_equal(const LagSums& sums, std::uint64_t length) {
  if (length / kTileLength > RepeatTiles::kLongestRead) return RepeatTile::kVoterEqual;
  const double likeness = std::sqrt(sums.rate({1, sums.max_lag()}));
  const double poor =
      kTileLength * likeness + kPoorSigmas * std::sqrt(kTileLength * likeness * (1 - likeness));
  return std::min<double>(poor, RepeatTile::kVoterEqual);
}

double gain_of(const RepeatTile& tile, Interval run, const Peak& period, const Peak& monomer) {
  // Indels take distant copies off the comb. A copy of a part of the run belongs to it all the same.
  const std::uint64_t start = std::uint64_t{tile.index} * kTileLength;
  const std::uint64_t match = start + tile.offset;
  if (tile.votes() && match >= run.start && match + kTileLength <= run.end && start < run.end + kLongestGap)
    return 1;
  if (!supports(tile, period) && !supports(tile, monomer)) return 0;
  return tile.votes() ? 1 : kPoorGain;
}

}  // namespace

Stretches find_stretches(const LagSums& sums, const RepeatTiles& tiles, std::uint64_t length,
                         const Peak& period, const Peak& monomer) {
  const double least = least_equal(sums, length);
  Stretches found;
  Interval run{0, 0};  // up to its best score
  std::uint64_t last = 0;
  Lag nearest = 0;
  double score = 0;
  double best = 0;
  const auto close = [&] {
    if (run.end + kTileLength > length) run.end = length;
    // The copies of a dispersed repeat lie further apart than they are long.
    const double unit = monomer.lag <= RepeatTile::kShortPeriod ? monomer.lag : nearest;
    if (best < kLeastScore || static_cast<double>(run.length()) < kLeastCopies * unit) return;
    found.bases += run.length();
    if (run.length() > found.longest.length()) found.longest = run;
  };
  for (const RepeatTile& tile : tiles.tiles()) {
    const std::uint64_t start = std::uint64_t{tile.index} * kTileLength;
    const double gain = tile.equal < least ? 0 : gain_of(tile, run, period, monomer);
    if (gain == 0) continue;
    score -= kTileCost * static_cast<double>(tile.index - last) / tiles.stride();
    last = tile.index;
    if (score <= 0 || score < best - kDrop) {
      close();
      run.start = start;
      nearest = tile.distance();
      best = 0;
      score = -kTileCost;
    }
    score += gain;
    nearest = std::min(nearest, tile.distance());
    if (score > best) run.end = std::min(length, start + std::uint64_t{tiles.stride()} * kTileLength);
    best = std::max(best, score);
  }
  close();
  return found;
}

}  // namespace dnaperiod
