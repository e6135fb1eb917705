// The covariance at a far lag is a sum of products of two independent stretches of track, so its errors
// follow from the tracks' covariances at the near lags (Bartlett's formula).
#include "spectrum/noise.hpp"

#include <algorithm>
#include <cmath>

namespace dnaperiod::spectrum {
namespace {

/// The lags past 1 matter little, and few sites measure them badly. With this many they count half.
constexpr double kSitesToTrust = 2000;

/// A tandem repeat can make the estimated variance vanish at some period. It is held to this share of that of
/// unclustered marks, which is below what the overlap of dinucleotides brings about.
constexpr double kLeastVariance = 0.01;

/// A few marks may have no pair in the range at all; the variance is not scaled down further than this.
constexpr double kLeastUnevenness = 0.25;

double ratio(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

/// What the far lags say of one track, and how that bears on the near ones.
struct Track {
  double share = 0;  ///< of all sites that are marked
  double spread = 0;
  double scale = 0;
  double drift = 0;
  double unevenness = 0;
};

Track track_of(const SignalCounts& counts, std::size_t track) {
  const Density density = density_of(counts, track);
  const double spread = density.mean * (1 - density.mean);
  if (spread <= 0) return {};
  const double share = ratio(counts.marks(track), counts.sites());
  const double slope = (1 - 2 * density.mean) / spread;
  return {.share = share,
          .spread = spread,
          // The near lags count all sites alike, and the far pairs do not: short records make fewer.
          .scale = std::sqrt(spread / (share * (1 - share))),
          .drift = density.variance,
          // Where the density varies, the mean square of the spread exceeds the square of its mean.
          .unevenness = std::max(kLeastUnevenness, 1 + density.variance * slope * slope)};
}

/// The covariances of track `a` with track `b`, from kNearLags before it to kNearLags after it.
auto near_covariances(const SignalCounts& counts, const std::array<Track, kMaxTracks>& tracks, std::size_t a,
                      std::size_t b) {
  std::array<double, 2 * kNearLags + 1> covariances{};
  const auto sites = static_cast<double>(counts.sites());
  for (std::size_t lag = 0; lag <= kNearLags; ++lag) {
    const NearCounts& near = counts.near[lag];
    const double weight =
        (lag <= 1 ? 1 : sites / (sites + kSitesToTrust)) * ratio(near.pairs, counts.sites());
    const auto covariance = [&](std::uint64_t both) {
      const double overall = ratio(both, near.pairs) - tracks[a].share * tracks[b].share;
      return weight * (overall * tracks[a].scale * tracks[b].scale - (a == b ? tracks[a].drift : 0));
    };
    covariances[kNearLags + lag] = covariance(near.both[a][b]);
    covariances[kNearLags - lag] = covariance(near.both[b][a]);
  }
  return covariances;
}

}  // namespace

Density density_of(const SignalCounts& counts, std::size_t track) {
  std::uint64_t both = 0;
  std::uint64_t ends = 0;
  for (const FarCounts& lag : counts.far) {
    both += lag.both[track];
    ends += lag.ends[track];
  }
  const std::uint64_t pairs = counts.far_pairs();
  const double mean = ratio(ends, pairs) / 2;
  return {mean, ratio(both, pairs) - mean * mean};
}

Noise::Noise(const SignalCounts& counts, std::size_t tracks) {
  std::array<Track, kMaxTracks> known{};
  for (std::size_t a = 0; a < tracks; ++a) {
    known[a] = track_of(counts, a);
    floor_ += kLeastVariance * known[a].spread * known[a].spread;
  }
  for (std::size_t a = 0; a < tracks; ++a) {
    for (std::size_t b = 0; b < tracks; ++b) {
      const auto covariances = near_covariances(counts, known, a, b);
      const double weight = a == b ? known[a].unevenness : 1;
      for (std::size_t i = 0; i < covariances.size(); ++i) {
        for (std::size_t j = 0; j <= i; ++j) shared_[i - j] += weight * covariances[i] * covariances[j];
      }
    }
  }

  // Lags near the ends of the range lack some of those neighbours.
  const std::uint64_t pairs = counts.far_pairs();
  for (std::size_t distance = 1; distance < shared_.size(); ++distance) {
    std::uint64_t kept = 0;
    for (std::size_t i = distance; i < counts.far.size(); ++i) {
      kept += counts.far[i].pairs + counts.far[i - distance].pairs;
    }
    shared_[distance] *= ratio(kept, 2 * pairs);
  }
}

double Noise::variance(const Phase& step) const {
  double sum = shared_[0];
  Phase phase;
  for (std::size_t distance = 1; distance < shared_.size(); ++distance) {
    phase = phase.turned(step);
    sum += 2 * shared_[distance] * phase.cos;
  }
  return std::max(sum, floor_);
}

}  // namespace dnaperiod::spectrum
