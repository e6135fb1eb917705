// The screen: which bands of a histogram are high enough to be worth a look. It is in integers, so a GPU can
// dismiss a region, or most of its lags, exactly as the host would.
//
// Lags come in blocks: 2-7, 8-15, 16-31, then 32 wide, and from 256 on eight to each doubling. The bands of
// one radius in one block share a bar.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace dnaperiod {

/// The lags from `first` to `last`, both included.
struct LagBlock {
  std::int32_t first;
  std::int32_t last;

  /// Block `number` of the lags up to `last_lag`. It is empty if it starts beyond that.
  static constexpr LagBlock numbered(std::int32_t number, std::int32_t last_lag) {
    const auto start = [](std::int32_t n) {
      return n == 0 ? 2 : n < 3 ? 4 << n : n < 10 ? 32 * (n - 2) : (8 + (n - 10) % 8) << (5 + (n - 10) / 8);
    };
    return {start(number), std::min(start(number + 1) - 1, last_lag)};
  }

  constexpr bool is_empty() const { return last < first; }
  constexpr std::int32_t width() const { return last - first + 1; }
  constexpr std::int32_t middle() const { return (first + last) / 2; }

  /// Whether indels can spread a peak here so wide: by 0.3 sqrt(lag) as a random walk, and by 2% of the lag
  /// through a bias towards deletions.
  constexpr bool admits(std::int32_t radius) const {
    const std::int64_t walk = std::int64_t{50} * radius - middle();
    return walk <= 0 || walk * walk <= std::int64_t{225} * middle();
  }

  /// The radius of the lags around the middle that give the baseline.
  constexpr std::int32_t surround(std::int32_t radius) const { return std::max(width(), 2 * radius); }
};

/// The radii are 0, 1, 2, 4, ...
constexpr std::int32_t radius_of_level(std::int32_t level) { return (1 << level) >> 1; }

/// Two copies put their peak at half the length; this leaves room for a second copy that is cut short.
constexpr std::int32_t last_screened_lag(std::uint64_t length, std::uint64_t lags) {
  return static_cast<std::int32_t>(std::min(lags, length * 3 / 5));
}

/// A bar is a match rate in parts of this.
inline constexpr std::uint64_t kBarScale = 1 << 24;

/// The rate that a band must exceed. `matches` and `pairs` are those of the block's surround, and
/// `pairs_per_lag` those at its middle.
constexpr std::uint64_t screen_bar(LagBlock block, std::int32_t radius, std::uint64_t matches,
                                   std::uint64_t pairs, std::uint64_t pairs_per_lag) {
  const int excess_bits = std::max(0, static_cast<int>(std::bit_width(pairs)) - 39);
  const std::uint64_t baseline =
      (matches >> excess_bits) * kBarScale / std::max<std::uint64_t>(1, pairs >> excess_bits);
  // A pair's variance is 1.4 q (1 - q), and the evidence z^2 / 2 must reach 3.5 plus the logarithm of the
  // lag.
  const auto doublings =
      static_cast<std::uint64_t>(std::bit_width(static_cast<std::uint32_t>(block.first))) - 1;
  const std::uint64_t squared = (10 + 2 * doublings) * baseline * (kBarScale - baseline) /
                                std::max<std::uint64_t>(1, pairs_per_lag * (2 * radius + 1));
  const auto chance = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(squared)));
  // The first lags must also beat a genome's taste for certain words.
  const std::uint64_t fade = std::max(0, 14 - block.first);
  const std::uint64_t words = fade * fade * (kBarScale / 3072) / (2 * radius + 1);
  // The bar stays below 1, to let the shortest exact repeats pass.
  return baseline + std::min(std::max(chance, words), (kBarScale - baseline) / 2);
}

/// For each level of radius, a bit for each block in which a band may pass its bar.
struct Screen {
  static constexpr std::int32_t kLevels = 9;
  /// The longest histogram, and the longest region, that a GPU screens.
  static constexpr std::uint32_t kMaxLags = 8191;
  static constexpr std::uint32_t kMaxLength = 1 << 18;

  /// Whether the bits were set at all: the segment is a whole region within those limits, and all bases.
  std::uint64_t is_known;
  std::array<std::uint64_t, kLevels> blocks;

  constexpr bool rules_out(std::int32_t level, std::int32_t block) const {
    return is_known != 0 && (level >= kLevels || (blocks[level] >> block & 1) == 0);
  }
  bool is_flat() const { return is_known != 0 && blocks == decltype(blocks){}; }

  friend bool operator==(const Screen&, const Screen&) = default;
};

}  // namespace dnaperiod
