#include "periods/peak_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "periods/chance.hpp"
#include "periods/peak_votes.hpp"

namespace dnaperiod {
namespace {

/// Indels spread a peak as a random walk does, and a bias between insertions and deletions adds a drift.
constexpr double kSpreadPerRootLag = 0.3;
constexpr double kSpreadPerLag = 0.02;

/// The square of the bar for a single lag, in standard deviations. Each doubling of the lags adds 2 ln 2,
/// which keeps false calls about equally rare at every reach.
constexpr double kSquaredSigmas = 14;
constexpr double kSquaredSigmasPerDoubling = 1.386;

/// So many pairs all match by chance about once in a million, even at 20% GC.
constexpr double kMinExactPairs = 12;

/// Peaks with less than this share of the best area are not worth a place beside it.
constexpr double kMinAreaShare = 0.04;

/// Lags share one bar in blocks: this many, or this part of the lag, over which the baseline hardly moves.
constexpr Lag kMinBlock = 32;
constexpr Lag kBlockDivisor = 16;

/// That bar is lowered by this factor, since the lags of a block differ a little.
constexpr double kBlockLeeway = 0.8;

/// A genome's taste for certain words makes faint peaks, up to about this lag and this area.
constexpr Lag kWordReach = 12;
constexpr double kWordArea = 0.15;

/// A true period keeps at least this share of its area beyond the reach of words.
constexpr double kLastingShare = 0.25;

/// Two equal tracts give half the area that they add at lag 0; this allows for noise.
constexpr double kTractPairShare = 0.6;

/// A peak with this many votes, and this share of those of a wider band, is as wide as its array makes it.
constexpr double kMinHeldVotes = 8;
constexpr double kHeldShare = 0.85;

double max_radius(Lag lag) { return kSpreadPerLag * lag + kSpreadPerRootLag * std::sqrt(lag); }

/// Whether a peak may be no more than favoured words: it is short and faint, and its multiples die out.
bool is_word_bias(const LagSums& sums, const Peak& peak) {
  if (peak.lag >= kWordReach || peak.area >= kWordArea) return false;
  const Lag multiple = std::min(kWordReach / peak.lag + 1, sums.max_lag() / peak.lag);
  const auto lasts = [&](Lag radius) {
    return band_area(sums, multiple * peak.lag, radius) >= kLastingShare * peak.area;
  };
  return multiple < 2 || !(lasts(0) || lasts(peak.widest_radius()));
}

/// Whether a short period stands over the lags between its multiples. Its own comb lifts every other
/// background: period 2 lifts it halfway to the peak.
bool stands_over_troughs(const LagSums& sums, Lag lag, double sigmas) {
  if (lag >= kWordReach) return false;
  double matches = 0;
  double pairs = 0;
  for (Lag tooth = lag; tooth <= LagSums::kMinBaselineRadius; tooth += lag) {
    matches += sums.matches({tooth + 1, tooth + lag - 1});
    pairs += sums.pairs({tooth + 1, tooth + lag - 1});
  }
  const auto stands = [&](Lag tooth, double bar) {
    const Band band{tooth, tooth};
    const double floor = std::max({matches / pairs, sums.rate(band.before(1)), sums.rate(band.after(1))});
    return sums.pairs(band) > 0 && sums.rate(band) > rare_rate(floor, sums.pairs(band), bar);
  };
  return pairs > 0 && stands(lag, sigmas) && stands(2 * lag, kConfirmingSigmas);
}

/// Whether a peak may be no more than two tracts of low complexity that lie this far apart. They draw
/// few votes, and make no second peak at twice the lag.
bool is_tract_pair(const LagSums& sums, const Peak& peak) {
  const double inflation = tract_inflation(sums, peak.radius);
  const double share_of_pairs = sums.pairs({peak.lag, peak.lag}) / std::max(1.0, sums.pairs({1, 1}));
  return peak.merit * inflation * share_of_pairs < kTractPairShare * (inflation - 1) &&
         !has_witnesses(sums, peak) && !recurs(sums, peak);
}

/// Whether `peak` holds nearly all the votes of a `wider` band but under half of its area. The rest is then
/// a multiple of another array's period.
bool holds_votes(const LagSums& sums, const Peak& peak, const Peak& wider) {
  const double votes = sums.votes(peak.band());
  return 2 * peak.area < wider.area && peak.radius < wider.radius && votes >= kMinHeldVotes &&
         votes >= kHeldShare * sums.votes(wider.band());
}

bool displaces(const LagSums& sums, const Peak& a, const Peak& b) {
  return holds_votes(sums, a, b) || (a.merit > b.merit && !holds_votes(sums, b, a));
}

/// Of peaks in order of lag, keeps the better of any two that overlap.
void drop_overlaps(const LagSums& sums, std::vector<Peak>& peaks) {
  std::size_t kept = 0;
  for (const Peak peak : peaks) {
    const auto overlaps = [&] { return kept > 0 && peaks[kept - 1].band().last >= peak.band().first; };
    while (overlaps() && displaces(sums, peak, peaks[kept - 1])) --kept;
    if (!overlaps()) peaks[kept++] = peak;
  }
  peaks.resize(kept);
}

class Search {
 public:
  Search(const LagSums& sums, Lag min_period, Lag last_lag, std::vector<Peak>& peaks)
      : sums_(sums),
        min_period_(min_period),
        last_lag_(last_lag),
        peaks_(peaks),
        sigmas_(search_sigmas(last_lag)) {}

  double min_area() const { return min_area_; }

  /// Appends the peaks of one radius. Nearly all lags fail the bar of their block, at a few instructions
  /// each.
  void scan(Lag radius) {
    const Lag step = std::max(1, radius / 2);
    const double inflation = tract_inflation(sums_, radius);
    for (Lag lag = first_lag(radius); lag <= last_lag_;) {
      const Lag end = std::min(lag + std::max(kMinBlock, lag / kBlockDivisor), last_lag_ + 1);
      const double bar = block_bar({lag, end - 1}, radius, inflation);
      for (; (lag = sums_.first_over(bar, radius, lag, end, step)) < end; lag += step) {
        consider(lag, radius, step);
      }
    }
  }

 private:
  /// The first lag, 2 at least, whose max_radius() reaches `radius`.
  static Lag first_lag(Lag radius) {
    const double discriminant = kSpreadPerRootLag * kSpreadPerRootLag + 4 * kSpreadPerLag * radius;
    const double root = (std::sqrt(discriminant) - kSpreadPerRootLag) / (2 * kSpreadPerLag);
    return std::max(2, static_cast<Lag>(root * root));
  }

  /// A rate that every peak of a block exceeds. It stays below 1, to let the shortest exact repeats pass.
  double block_bar(Band block, Lag radius, double inflation) const {
    const double baseline = sums_.baseline((block.first + block.last) / 2);
    const double width = 2 * radius + 1;
    const double pairs = std::max(1.0, sums_.pairs(block) * width / block.width());
    const double rare = rare_rate(baseline, pairs, kBlockLeeway * sigmas_ * inflation);
    const double worthwhile = baseline + min_area_ * (1 - baseline) * inflation / width;
    return std::min(std::max(rare, worthwhile), (1 + baseline) / 2);
  }

  void consider(Lag lag, Lag radius, Lag step) {
    const Band band = Band::around(lag, radius);
    const double rate = sums_.rate(band);
    if (rate <= sums_.rate(Band::around(lag - step, radius)) ||
        (lag + step <= sums_.max_lag() && rate < sums_.rate(Band::around(lag + step, radius)))) {
      return;
    }
    const Peak peak = measure_peak(sums_, lag, radius);
    if (peak.area <= min_area_) return;
    const auto is_sharp = [&] { return is_exact(sums_, lag) || stands_over_troughs(sums_, lag, sigmas_); };
    if (!stands_out(sums_, lag, radius, sigmas_) && !(radius == 0 && is_sharp())) return;
    if (is_word_bias(sums_, peak) || (radius > 0 && is_tract_pair(sums_, peak))) return;
    peaks_.push_back(peak);
    if (lag >= min_period_) min_area_ = std::max(min_area_, kMinAreaShare * peak.merit);
  }

  const LagSums& sums_;
  Lag min_period_;
  Lag last_lag_;
  std::vector<Peak>& peaks_;
  double sigmas_;
  double min_area_ = 0;
};

}  // namespace

double search_sigmas(Lag last_lag) {
  const auto doublings = static_cast<double>(std::bit_width(static_cast<std::uint32_t>(last_lag)));
  return std::sqrt(kSquaredSigmas + kSquaredSigmasPerDoubling * doublings);
}

bool is_exact(const LagSums& sums, Lag lag) {
  const double pairs = sums.pairs({lag, lag});
  return pairs >= kMinExactPairs && sums.matches({lag, lag}) == pairs;
}

void find_peaks(const LagSums& sums, Lag min_period, Lag last_lag, std::vector<Peak>& peaks) {
  peaks.clear();
  Search search(sums, min_period, last_lag, peaks);
  for (Lag radius = 0; radius <= max_radius(last_lag); radius = std::max(1, 2 * radius)) {
    const auto narrower = std::ssize(peaks);
    search.scan(radius);
    if (std::ssize(peaks) == narrower) continue;
    std::ranges::inplace_merge(peaks, peaks.begin() + narrower, {}, &Peak::lag);
    drop_overlaps(sums, peaks);
  }
  std::erase_if(peaks, [&](const Peak& peak) { return peak.area <= search.min_area(); });
  for (Peak& peak : peaks) peak.lag = locate_peak(sums, peak);
}

}  // namespace dnaperiod
