#include "periods/row.hpp"

#include <algorithm>

#include "periods/classic_ranking.hpp"

namespace dnaperiod {

KernelSettings PeriodsSettings::kernels(bool keeps_histogram) const {
  return {.max_lag = is_classic ? kClassicMaxLag : max_period,
          .reach = max_period,
          .min_equal = min_equal,
          .wants_screen = !is_classic && !keeps_histogram};
}

std::uint32_t PeriodsSettings::longest_period() const { return std::min(max_period, kernels().max_lag); }

PeriodsRow periods_row(Interval region, const RegionCounts& counts, const PeriodsSettings& settings,
                       PeriodCaller& caller) {
  PeriodCall call;
  if (settings.is_classic) {
    call.top_periods =
        classic_ranking(counts.lags.matches, region.length(), settings.min_period, settings.max_period);
  } else if (counts.gapless) {
    call = caller.call(*counts.gapless, counts.tiles, settings.min_period);
  } else {
    call = caller.call(counts.lags, counts.tiles, region.length(), settings.min_period);
  }
  const Summary& summary = counts.summary;
  PeriodsRow row;
  row.start = region.start;
  row.end = region.end;
  row.valid_bases = summary.valid_bases;
  row.gc = fraction(summary.gc_bases, summary.valid_bases);
  if (call.period() != 0) row.period = call.period();
  if (call.monomer != 0) row.monomer = call.monomer;
  row.strength = call.strength.value_or(kMissing);
  row.score = call.score.value_or(kMissing);
  row.top_periods = call.top_periods;
  row.confidence = call.confidence.value_or(kMissing);
  row.period_bases = call.stretches.bases;
  if (call.stretches.longest.length() != 0) {
    row.period_start = region.start + call.stretches.longest.start;
    row.period_end = region.start + call.stretches.longest.end;
  }
  if (summary.scored_tiles == 0) return row;

  row.repeat_tile_fraction = fraction(summary.repeat_tiles(settings.min_equal), summary.scored_tiles);
  row.longest_tile_run = summary.runs.longest * kTileLength;
  row.median_identity = fraction(summary.median, kTileLength);
  row.max_identity = fraction(summary.best.equal, kTileLength);
  row.max_identity_pos = region.start + summary.best.tile * kTileLength;
  row.min_identity = fraction(summary.worst.equal, kTileLength);
  row.min_identity_pos = region.start + summary.worst.tile * kTileLength;
  return row;
}

}  // namespace dnaperiod
