#include "spectrum/calibration.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "spectrum/signal_counter.hpp"

namespace dnaperiod::spectrum {
namespace {

using Kind = Calibration::Kind;

/// Up to this excess of the tail, the formula is as close as the draws would be.
constexpr double kFormulaHolds = 0.15;

/// They put the 5% point within 0.5% (one standard deviation).
constexpr std::size_t kDraws = 2000;

/// The draws of one kind take about a second at most: this many steps, each of which fits one lag or draws
/// one site. If that allows fewer than kMinDraws, as with thousands of lags, the formula has to do.
constexpr double kStepBudget = 3e8;
constexpr std::size_t kMinDraws = 200;

/// Ranks under this are too rough. Past it, the formula is scaled to meet the draws there.
constexpr std::size_t kLeastRank = 20;

/// About that of AA/TT in DNA of 30% GC.
constexpr double kLongestMeanRun = 1.5;

/// Tables never say 0.
constexpr double kLeastPValue = 1e-300;

/// Rounds to that many leading binary digits.
std::uint64_t rounded(std::uint64_t value, int digits) {
  const int dropped = static_cast<int>(std::bit_width(value)) - digits;
  return dropped <= 0 ? value : ((value >> (dropped - 1)) + 1) >> 1 << dropped;
}

/// The sites of one unbroken sequence that has as many pairs in the range.
std::uint64_t equivalent_sites(std::uint64_t pairs, const LagRange& lags) {
  const std::uint64_t triangle = lags.size() * (lags.size() + 1) / 2;
  if (pairs >= triangle) return lags.last + 1 + (pairs - triangle) / lags.size();
  return lags.first + std::max(kMinLags, static_cast<std::size_t>(std::sqrt(2 * static_cast<double>(pairs))));
}

std::uint64_t scaled(std::uint64_t count, double factor) {
  return static_cast<std::uint64_t>(std::round(static_cast<double>(count) * factor));
}

Kind kind_of(const SignalCounts& counts, std::uint64_t regions, const Search& search) {
  const LagRange& lags = search.lags;
  const std::uint64_t sites = equivalent_sites(counts.far_pairs() / regions, lags);
  // Once a region is well past the longest lag, its length matters less.
  Kind kind{rounded(regions, 2), lags.first + rounded(sites - lags.first, sites < 2 * lags.last ? 3 : 2), 0,
            0};
  if (search.signal.is_codon()) return kind;

  // The power is the same if marked and unmarked sites change places, so the rarer ones stand for the marks.
  const std::uint64_t marks = std::min(counts.marks(0), counts.sites() - counts.marks(0));
  const std::uint64_t runs = std::min(marks, counts.marks(0) - counts.near[1].both[0][0]);
  const double factor = static_cast<double>(regions * sites) / static_cast<double>(counts.sites());
  const std::uint64_t exact_runs = scaled(runs, factor);
  kind.runs = std::clamp<std::uint64_t>(rounded(exact_runs, exact_runs < 16 ? 3 : 2), 1,
                                        kind.regions * kind.sites / 3);
  // What matters of runs is their number, and that they differ in length. Long ones would not be like DNA's,
  // for they would tie sites together past the near lags.
  const double steps = static_cast<double>(std::min<std::uint64_t>(kind.runs, 4));
  const double mean_run = std::min(kLongestMeanRun, static_cast<double>(marks) / static_cast<double>(runs));
  kind.marks = scaled(kind.runs, std::round(mean_run * steps) / steps);
  return kind;
}

/// Draws sequences of one kind, and counts them. A mark is an A, and the signal is AN.
class Sampler {
 public:
  Sampler(const Kind& kind, const LagRange& lags)
      : kind_(kind),
        lags_(lags),
        signal_(kind.marks == 0 ? codon_signal() : Signal{"AN", 0x000f}),
        all_(words_for(kind.regions * kind.sites + 1)),
        region_(words_for(kind.sites + 1)),
        random_((kind.regions << 48) + (kind.sites << 32) + (kind.marks << 16) + kind.runs) {}

  const Signal& signal() const { return signal_; }

  const SignalCounts& draw() {
    constexpr std::uint64_t kAll = ~std::uint64_t{0};
    for (Word& word : all_)
      word = signal_.is_codon() ? Word{random_(), random_(), kAll} : Word{kAll, 0, kAll};
    place_marks();
    counts_.clear();
    const std::size_t length = signal_.is_codon() ? kind_.sites : kind_.sites + 1;
    const std::span words(region_.data(), words_for(length));
    for (std::size_t region = 0; region < kind_.regions; ++region) {
      copy_positions(all_, region * kind_.sites, length, words, 0);
      cpu::count_signal(words, length, signal_, lags_, scratch_, counts_);
    }
    return counts_;
  }

 private:
  /// Whether the next of `places` is among `wanted` that are picked at random.
  bool picks(std::uint64_t wanted, std::uint64_t places) {
    return ((random_() >> 32) * places) >> 32 < wanted;
  }

  /// All arrangements of the marks in that many runs are equally likely, as they are in a Markov chain.
  void place_marks() {
    std::uint64_t marks = kind_.marks;
    std::uint64_t runs = kind_.runs;
    std::size_t site = 0;
    for (std::uint64_t gaps = kind_.regions * kind_.sites - marks + 1; runs != 0; --gaps, ++site) {
      if (!picks(runs, gaps)) continue;
      --runs;
      do {
        all_[site / kWordLength].high &= ~(std::uint64_t{1} << (site % kWordLength));
        ++site;
      } while (--marks != 0 && !picks(runs, marks));
    }
  }

  Kind kind_;
  LagRange lags_;
  Signal signal_;
  std::vector<Word> all_;
  std::vector<Word> region_;
  std::mt19937_64 random_;
  cpu::SignalScratch scratch_;
  SignalCounts counts_;
};

std::size_t affordable_draws(const Kind& kind, const Search& search) {
  const auto lags = static_cast<double>(std::min(search.lags.size(), kind.sites - search.lags.first));
  const double periods = 4 * lags * (1 / in_bases(search.band.shortest) - 1 / in_bases(search.band.longest));
  const double steps =
      (periods + 20) * lags + static_cast<double>(kind.regions * kind.sites) * (1 + lags / 1000);
  const auto draws = static_cast<std::size_t>(kStepBudget / steps);
  return draws < kMinDraws ? 0 : std::min(draws, kDraws);
}

std::vector<double> draw_chances(const Kind& kind, const Search& search) {
  std::vector<double> chances(affordable_draws(kind, search), 1);
  if (chances.empty()) return chances;
  Sampler sampler(kind, search.lags);
  Periodogram periodogram;
  for (double& chance : chances) {
    if (!periodogram.assign(sampler.draw(), sampler.signal())) continue;
    chance = periodogram.chance(periodogram.strongest(search.band).power, search.band);
  }
  std::ranges::sort(chances);
  return chances;
}

}  // namespace

const std::vector<double>& Calibration::chances_of(const Kind& kind) const {
  std::unique_lock lock(mutex_);
  Sample& sample = samples_[kind];
  lock.unlock();
  std::call_once(sample.drawn, [&] { sample.chances = draw_chances(kind, search_); });
  return sample.chances;
}

double Calibration::p_value(const SignalCounts& counts, std::uint64_t regions, const Periodogram& periodogram,
                            double power) const {
  const double chance = std::max(kLeastPValue, periodogram.chance(power, search_.band));
  if (periodogram.tail_excess() <= kFormulaHolds) return chance;
  const std::vector<double>& chances = chances_of(kind_of(counts, regions, search_));
  if (chances.empty()) return chance;
  const auto rank = static_cast<std::size_t>(std::ranges::upper_bound(chances, chance) - chances.begin());
  const auto draws = static_cast<double>(chances.size());
  if (rank >= kLeastRank) return (static_cast<double>(rank) + 1) / (draws + 1);
  return std::max(kLeastPValue, chance / chances[kLeastRank - 1] * kLeastRank / (draws + 1));
}

}  // namespace dnaperiod::spectrum
