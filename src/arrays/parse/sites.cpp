#include "arrays/parse/sites.hpp"

#include <algorithm>

namespace dnaperiod::arrays {
namespace {

/// A range is searched for its worst part in at most so many blocks.
constexpr Position kSiteBlocks = 64;

/// From this lag on, a bin holds ten lags or more.
constexpr Position kWideLag = 64;

/// The part of a range whose rival costs are furthest above the range's own mean.
PORTABLE Range worst_described(const Strand& strand, Range range) {
  const Bits total = strand.rival_cost(range);
  const Position stride = std::max<Position>(8, range.length() / kSiteBlocks);
  const Bits usual = scaled(total, stride, range.length());
  Range best = range;
  Bits best_excess = 0;
  Position start = range.start;
  Bits excess = 0;
  for (Position at = range.start; at + stride <= range.end; at += stride) {
    excess += strand.rival_cost({at, at + stride}) - usual;
    if (excess <= 0) {
      excess = 0;
      start = at + stride;
    } else if (excess > best_excess) {
      best_excess = excess;
      best = {start, at + stride};
    }
  }
  return best;
}

/// Evidence comes from long exact matches. For a unit that saves a share s of the plain cost, it is about s
/// to the fifth of that cost, and a unit that beats the rival clearly has twice the evidence of one that
/// ties. A wide bin of lags also gathers the rival's own matches at its multiples, which come to about as
/// much as the rival saves.
PORTABLE bool may_beat_rival(const Strand& strand, Range range, const Chain& seed) {
  const Bits rival = strand.rival_cost(range);
  // A unit with a repeat inside has the evidence only of its other bases.
  if (4 * seed.evidence >= rival) return true;
  const Bits plain = strand.plain_cost(range);
  if (seed.lag >= kWideLag && seed.evidence < Chain::kSeedEvidence + plain * 17 / 20 - rival) return false;
  const double share = 1 - static_cast<double>(rival) / static_cast<double>(plain);
  const double in_later_copies = static_cast<double>(seed.span()) / static_cast<double>(seed.range.length());
  return static_cast<double>(seed.evidence) >=
         2 * share * share * share * share * share * static_cast<double>(plain) * in_later_copies;
}

}  // namespace

PORTABLE bool prefers_other_strand(const Strand& strand, Range range) {
  const Strand other = strand.flipped();
  const Position before = range.start - strand.bounds().start;
  const Position after = strand.bounds().end - range.end;
  for (Position i = 0; i < range.length() + std::min(before, after); ++i) {
    const Code here = std::min(strand.code(range.start + i), kNonBase);
    const Code there = std::min(other.code(i - range.end), kNonBase);
    if (here != there) return there < here;
  }
  return before < after;
}

PORTABLE Position longest_site(Position lag) { return std::max<Position>(8 * lag, 2048); }

PORTABLE_ONCE std::optional<Range> choose_site(const Strand& strand, Range range, const Chain& seed) {
  const Position lag = seed.lag;
  Range worst = range;
  if (strand.has_rival(range)) {
    worst = worst_described(strand, range);
    if (!may_beat_rival(strand, worst.widened(lag).within(range), seed)) return std::nullopt;
  }
  const Position length =
      std::min(std::clamp(worst.length(), 2 * lag + 8, longest_site(lag)), range.length());
  const Position start = std::clamp(worst.middle() - length / 2, range.start, range.end - length);
  return Range{start, start + length};
}

}  // namespace dnaperiod::arrays
