#include "arrays/units/drafts.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "sequence/packed_sequence.hpp"

namespace dnaperiod::arrays {
namespace {

/// A match of this length shows that a lag is right.
constexpr Position kSureMatch = 14;
/// Other lags are tried on this much of a site.
constexpr Position kOtherLagsLength = 256;

/// A bit for each of the first `count` positions, up to 56, whose base does not come again after `lag`.
PORTABLE std::uint64_t mismatches(const Strand& strand, Position start, Position count, Position lag) {
  constexpr std::uint64_t kGather = 0x0102040810204080;  // brings the low bit of each byte to the top byte
  std::uint64_t bits = 0;
  for (Position i = 0; i < count; i += 8) {
    const std::uint64_t codes = strand.eight_codes(start + i);
    const std::uint64_t unequal =
        (codes ^ strand.eight_codes(start + i + lag)) | (codes & kEachByte * kNonBase);
    bits |= ((unequal + kEachByte * kCodeMask) >> kCodeBits & kEachByte) * kGather >> 56 << i;
  }
  return bits & low_bits(count);
}

/// The longest run of positions in `starts` whose base comes again after `lag`.
PORTABLE_ONCE Range longest_match(const Strand& strand, Range starts, Position lag) {
  Range longest{starts.start, starts.start};
  Position run_start = starts.start;
  for (Position at = starts.start; at < starts.end; at += 56) {
    const Position count = std::min<Position>(56, starts.end - at);
    const std::uint64_t breaks = mismatches(strand, at, count, lag) | std::uint64_t{at + count == starts.end}
                                                                          << count;
    if (breaks == 0) continue;
    const Range carried{run_start, at + std::countr_zero(breaks)};
    if (carried.length() > longest.length()) longest = carried;
    const auto width = static_cast<Position>(std::bit_width(breaks));
    run_start = at + width;
    // Each step takes one base off each run.
    std::uint64_t runs = ~breaks & low_bits(width);
    for (Position length = 1; runs != 0; ++length, runs &= runs >> 1) {
      if (length > longest.length()) longest = Range{0, length}.shifted(at + std::countr_zero(runs));
    }
  }
  return longest;
}

}  // namespace

PORTABLE_ONCE std::optional<Draft> draft_at(const Strand& strand, Range site, Position lag,
                                            Position tolerance) {
  Range best = longest_match(strand, {site.start, site.end - lag}, lag);
  const Position middle = site.middle() - lag / 2;
  const Range starts = Range{middle, middle}.widened(kOtherLagsLength / 2);
  Position best_lag = lag;
  for (Position away = 1; away <= tolerance && best.length() < kSureMatch; ++away) {
    for (const Position other : {lag - away, lag + away}) {
      const Range match = longest_match(strand, starts.within({site.start, site.end - other}), other);
      if (match.length() <= best.length()) continue;
      best = match;
      best_lag = other;
    }
  }
  if (best.length() == 0) return std::nullopt;
  Draft draft{strand.unit({best.middle(), best.middle() + best_lag}), best.middle()};
  cut_to_root(draft.unit);
  return draft;
}

PORTABLE_ONCE Draft draft_of(const Fit& fit) {
  const Anchor anchor = fit.surest_place();
  return {rotated(fit.unit, anchor.phase), anchor.position};
}

PORTABLE_ONCE std::optional<Draft> typical_copy(const Fit& fit) {
  if (fit.period() < 4 * kShortGap) return std::nullopt;
  const Position mark = fit.surest_place().phase;
  std::vector<Range> copies;
  fit.walk([&](Step step, Position at, Position phase) {
    for (Position i = wrapped(mark - phase - step.deleted, fit.period()); i < step.matches;
         i += fit.period()) {
      const Position here = at + step.inserted + i;
      if (!copies.empty()) copies.back().end = here;
      copies.push_back({here, here});
    }
  });
  if (copies.size() < 3) return std::nullopt;
  copies.pop_back();  // which has no end
  std::ranges::stable_sort(copies, {}, [](Range copy) { return copy.length(); });
  const Range copy = copies[(copies.size() - 1) / 2];
  const Position excess = std::abs(copy.length() - fit.period());
  const auto is_like = [&](Range other) { return 4 * std::abs(other.length() - copy.length()) < excess; };
  // One of twice the period has only missed the mark once.
  if (excess < kShortGap / 2 || 5 * excess > 3 * fit.period()) return std::nullopt;
  if (2 * std::ranges::count_if(copies, is_like) <= std::ssize(copies)) return std::nullopt;
  return Draft{fit.strand.unit(copy), copy.start};
}

}  // namespace dnaperiod::arrays
