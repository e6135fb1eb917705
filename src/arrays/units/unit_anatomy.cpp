#include "arrays/units/unit_anatomy.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <numeric>
#include <span>
#include <utility>

#include "arrays/units/drafts.hpp"

namespace dnaperiod::arrays {
namespace {

constexpr std::size_t kMostPeaks = 3;
/// A part of a unit that is this long, and outside the array inside it, makes it a unit in its own right.
constexpr Position kLeastUniquePart = 40;

/// No shorter unit can pay for an array inside it.
constexpr Position kLeastStructured = 12;
/// A ring has no ends, so it is written out this many times.
constexpr Position kTurns = 2;
/// Monomers make up at least this percentage of their unit.
constexpr Position kLeastCover = 85;
/// From this period on, a unit's lesser peaks are more than chance, and may be units between it and its
/// monomer.
constexpr Position kLeastLayered = 200;

/// Indels spread a peak over this many lags on each side.
PORTABLE Position spread(Position lag) { return lag / 64; }

/// The mean length of a fit's copies, to the nearest base, as if none had a long gap.
PORTABLE Position mean_copy(const Fit& fit) {
  Position in_text = 0;
  Position in_unit = 1;
  for (const Step step : fit.path) {
    const bool is_short = step.size() <= kShortGap;
    in_text += is_short ? step.text_length() : step.matches;
    in_unit += is_short ? step.unit_length() : step.matches;
  }
  return (scaled(2 * (in_text + 1), fit.period(), in_unit) + 1) / 2;
}

}  // namespace

PORTABLE_ONCE void UnitAnatomy::find_peaks(const Unit& unit) {
  const Position period = std::ssize(unit);
  const Position longest = period * 6 / 10;
  // About one k-mer in ten has a copy by chance.
  const int k = std::min(10, static_cast<int>((std::bit_width(unit.size()) + 3) / 2));
  latest_.assign(std::size_t{1} << 2 * k, 0);
  lags_.resize(period);
  counts_.assign(period + 1, 0);
  std::size_t kmer = 0;
  for (Position i = -k, phase = wrapped(-k, period); i < 2 * period;
       ++i, phase = phase + 1 == period ? 0 : phase + 1) {
    kmer = (kmer << 2 | (unit[phase] & 3U)) & (latest_.size() - 1);
    if (i >= 0)
      lags_[phase] =
          static_cast<std::int32_t>(i) - std::exchange(latest_[kmer], static_cast<std::int32_t>(i));
  }
  for (const std::int32_t lag : lags_) ++counts_[lag];

  peaks_.clear();
  while (peaks_.size() < kMostPeaks) {
    Peak best{0, 0};
    for (Position lag = 1; lag <= longest; ++lag) {
      if (counts_[lag] * (2 * spread(lag) + 1) <= best.count) continue;
      const std::span<const std::int32_t> near(&counts_[lag - spread(lag)], 2 * spread(lag) + 1);
      if (std::ranges::max(near) > counts_[lag]) continue;
      const Position count = std::reduce(near.begin(), near.end());
      if (count > best.count) best = {lag, count};
    }
    if (best.count < 1 + period / 32 || (!peaks_.empty() && 4 * best.count < peaks_.front().count)) break;
    peaks_.push_back(best);
    std::fill_n(counts_.begin() + best.lag - spread(best.lag), 2 * spread(best.lag) + 1, 0);
  }
}

/// The array at that lag in some turns of the ring, which is opened where it is least like itself. Bases cost
/// what they would inside a long array of the unit. The gain is that of one turn, less the price.
PORTABLE_ONCE std::optional<Fit> UnitAnatomy::fit_inside(const Unit& unit, Position lag, Position turns) {
  const Position period = std::ssize(unit);
  Range widest;
  for (Position i = 0, last_hit = -1; turns == 1 && i < 2 * period; ++i) {
    if (std::abs(lags_[i % period] - lag) > spread(lag)) continue;
    if (last_hit >= 0 && i - last_hit > widest.length()) widest = {last_hit, i};
    last_hit = i;
  }
  // The first copy of an array has no hits.
  const Position cut = (widest.start + std::max(widest.start, widest.end - lag)) / 2 + 1;
  text_.assign(rotated(unit, cut % period), turns);
  const Strand strand(text_);
  const Range site =
      turns == 1 ? strand.bounds() : strand.bounds().within(Range{0, period + lag}.shifted(period / 2));
  const std::optional<Draft> draft = draft_at(strand, site, lag, spread(lag));
  std::optional<Fit> fit = draft ? fitter_.fit(strand, *draft) : std::nullopt;
  if (!fit) return fit;
  fit->gain = fit->gain / turns - opening_cost(fit->period()) - fit->unit_cost();
  return fit->gain > 0 && 10 * fit->period() <= 6 * period ? fit : std::nullopt;
}

PORTABLE_ONCE std::optional<Draft> UnitAnatomy::sub_unit(const Fit& fit) {
  const Position period = fit.period();
  if (period == 1) return std::nullopt;
  find_peaks(fit.unit);
  if (peaks_.empty()) return std::nullopt;
  // It must start at a k-mer that comes again at that lag, or its ends would not join.
  const Position lag =
      period < kLeastLayered ? peaks_.front().lag : std::ranges::max_element(peaks_, {}, &Peak::lag)->lag;
  Anchor start{};
  Position longest = 0;
  fit.walk([&](Step step, Position at, Position phase) {
    if (step.matches <= longest) return;
    for (Position i = 0; i < std::min<Position>(step.matches, period); ++i) {
      if (lags_[(phase + step.deleted + i + lag) % period] != lag) continue;
      start = {at + step.inserted + i, (phase + step.deleted + i) % period};
      longest = step.matches;
      break;
    }
  });
  if (longest == 0) return std::nullopt;
  Draft draft{rotated(fit.unit, start.phase), start.position};
  draft.unit.resize(lag);
  cut_to_root(draft.unit);
  return draft;
}

/// The best array that leaves little of the ring out.
PORTABLE_ONCE std::optional<Fit> UnitAnatomy::fit_all_round(const Unit& unit) {
  peaks_.clear();
  if (std::ssize(unit) >= kLeastStructured) find_peaks(unit);
  std::optional<Fit> best;
  for (const Peak& peak : peaks_) {
    std::optional<Fit> fit = fit_inside(unit, peak.lag, kTurns);
    if (!fit || 100 * fit->aligned() < kLeastCover * kTurns * std::ssize(unit)) continue;
    if (!best || fit->gain > best->gain) best = std::move(fit);
  }
  return best;
}

PORTABLE_ONCE Structure UnitAnatomy::structure(const Unit& unit) {
  Structure found{std::ssize(unit)};
  std::optional<Fit> fit = fit_all_round(unit);
  if (fit) {
    found.saving = fit->gain;
    found.has_unique_part =
        std::ranges::any_of(fit->path, [](Step step) { return step.inserted >= kLeastUniquePart; });
    for (; fit; fit = fit_all_round(Unit(fit->unit))) found.monomer = mean_copy(*fit);
  } else if (!peaks_.empty() && std::ssize(unit) >= 2 * kLeastUniquePart) {
    fit = fit_inside(unit, peaks_.front().lag, 1);
    if (fit && fit->has_enough_copies()) found.saving = fit->gain;
  }
  return found;
}

}  // namespace dnaperiod::arrays
