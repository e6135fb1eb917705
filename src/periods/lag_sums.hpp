#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "counts/lag_counts.hpp"
#include "counts/screen.hpp"
#include "periods/repeat_tiles.hpp"

namespace dnaperiod {

/// A lag, or a distance between lags. It is signed, so that a band may reach past either end of the
/// histogram.
using Lag = std::int32_t;

/// The lags from `first` to `last`, both included.
struct Band {
  Lag first;
  Lag last;

  static constexpr Band around(Lag centre, Lag radius) { return {centre - radius, centre + radius}; }
  constexpr Lag width() const { return last - first + 1; }
  constexpr Band shifted(Lag lags) const { return {first + lags, last + lags}; }
  constexpr Band before(Lag lags) const { return {first - lags, first - 1}; }
  constexpr Band after(Lag lags) const { return {last + 1, last + lags}; }
};

/// The histogram of a whole region that has only bases, as a back end counts it. Its pairs follow from its
/// length.
struct GaplessCounts {
  std::span<const std::uint32_t> matches;  ///< from lag 1
  std::uint32_t length = 0;
  Screen screen{};
};

/// Running sums of a region's matches, pairs and votes, which give any band's totals in constant time. Lags
/// outside the histogram count as empty.
class LagSums {
 public:
  /// Enough lags to average out both chance and the peaks of a short period.
  static constexpr Lag kMinBaselineRadius = 60;

  /// Takes the histogram, and no votes.
  void assign(const LagCounts& counts);
  void assign(const GaplessCounts& counts);
  void assign_votes(const RepeatTiles& tiles);

  /// Takes from the matches what recurs every `period`, and leaves the baseline in its place.
  void subtract_comb(Lag period);

  Lag max_lag() const { return max_lag_; }
  Band clip(Band band) const { return {std::max(band.first, 1), std::min(band.last, max_lag_)}; }

  double matches(Band band) const { return total(matches_, band); }
  double pairs(Band band) const {
    if (gapless_length_ == 0) return total(pairs_, band);
    band = clip(band);
    return std::max(0, band.width()) * (gapless_length_ - 1 - (band.first + band.last) / 2.0);
  }
  double votes(Band band) const { return votes_.empty() ? 0 : total(votes_, band); }
  /// The mean of the votes for the band when it is shifted either way.
  double votes_beside(Band band, Lag shift) const {
    return (votes(band.shifted(-shift)) + votes(band.shifted(shift))) / 2;
  }
  double all_votes() const { return votes({1, max_lag_}); }

  /// Matches per pair; 0 where there are no pairs.
  double rate(Band band) const { return matches(band) / std::max(pairs(band), 1.0); }

  /// The rate of the lags far and wide around `lag`: what chance gives it.
  double baseline(Lag lag) const { return rate(Band::around(lag, std::max(kMinBaselineRadius, lag / 4))); }

  /// The first of `first`, `first + step`, ... before `end` whose band of `radius` has a rate over `bar`, or
  /// else a lag from `end` up. `first` exceeds `radius`, and `end` is at most max_lag() + 1.
  Lag first_over(double bar, Lag radius, Lag first, Lag end, Lag step) const;

 private:
  template <typename Sum>
  double total(const std::vector<Sum>& sums, Band band) const {
    return static_cast<double>(sums[std::clamp(band.last, 0, max_lag_)] -
                               sums[std::clamp(band.first - 1, 0, max_lag_)]);
  }

  std::vector<std::int64_t> matches_;
  std::vector<std::int64_t> pairs_;  ///< unless the region is gapless
  double gapless_length_ = 0;        ///< if the pairs are those of so many bases in a row
  std::vector<std::uint32_t> votes_;
  Lag max_lag_ = 0;
};

}  // namespace dnaperiod
