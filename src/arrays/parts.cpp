#include "arrays/parts.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "arrays/base_costs.hpp"

namespace dnaperiod::arrays {
namespace {

/// A gap this wide between the lands of seeds is cut in the middle.
constexpr Position kPartGap = 300;
/// A cut is in doubt if a candidate comes this near.
constexpr Position kCutMargin = 140;
/// What any seed takes to try, beside one with a lag of so many bases more.
constexpr Position kSeedWeight = 50;

constexpr auto kWord = static_cast<Position>(kWordLength);

/// A seed's range, and what its array may well take in: another copy, or an insertion if it is as long as the
/// evidence suggests.
Range land_of(const Chain& seed) {
  const Position sure = std::min(seed.range.length(), seed.evidence / kBit);
  return seed.range.widened(std::min(std::max<Position>(seed.lag, sure), kMaxInsertion));
}

/// The stretches between the runs of non-bases that end an array.
std::vector<Range> stretches_of(const PackedSequence& sequence) {
  static_assert(kMaxNonBases > kWord);
  std::vector<Range> found;
  Position at = 0;
  for (const Word& word : sequence.words()) {
    if (word.valid != 0) {
      const Position first = at + std::countr_zero(word.valid);
      if (found.empty() || first - found.back().end >= kMaxNonBases) found.push_back({first, first});
      found.back().end = at + static_cast<Position>(std::bit_width(word.valid));
    }
    at += kWord;
  }
  return found;
}

/// Puts the seeds of each stretch together, those in several once for each, and returns how many each has.
std::vector<std::size_t> group_seeds(std::vector<Chain>& seeds, std::span<const Range> stretches) {
  if (stretches.size() == 1) return {seeds.size()};
  std::vector<std::vector<Chain>> groups(stretches.size());
  for (const Chain& seed : seeds) {
    for (auto stretch = std::ranges::upper_bound(stretches, seed.range.start, {}, &Range::end);
         stretch != stretches.end() && stretch->start < seed.range.end; ++stretch)
      groups[stretch - stretches.begin()].push_back(seed);
  }
  seeds.clear();
  std::vector<std::size_t> counts;
  for (const std::vector<Chain>& group : groups) {
    seeds.insert(seeds.end(), group.begin(), group.end());
    counts.push_back(group.size());
  }
  return counts;
}

void cut_stretch(Part rest, std::vector<Part>& parts) {
  Position covered = land_of(rest.seeds.front()).end;
  for (std::size_t i = 1; i < rest.seeds.size(); ++i) {
    const Range land = land_of(rest.seeds[i]);
    if (const Position gap = land.start - covered; gap >= kPartGap) {
      parts.push_back(
          {rest.chunk, {rest.range.start, covered + gap / 2}, rest.seeds.first(i), rest.follows_cut});
      rest = {
          rest.chunk, {land.start - gap / 2, rest.range.end}, rest.seeds.subspan(std::exchange(i, 0)), true};
    }
    covered = std::max(covered, land.end);
  }
  parts.push_back(rest);
}

}  // namespace

std::span<const Word> Part::words() const {
  const auto end = std::min<std::size_t>(range.end + kNeighbourhood, chunk->sequence.size());
  return chunk->sequence.words().first(words_for(end)).subspan((range.start - offset()) / kWord);
}

Position Part::offset() const {
  return range.start - std::max<Position>(0, range.start - kNeighbourhood) / kWord * kWord;
}

Position Part::weight() const {
  Position sum = 0;
  for (const Chain& seed : seeds) sum += kSeedWeight + seed.range.length();
  return sum;
}

void cut_into_parts(Chunk& chunk, std::vector<Part>& parts) {
  std::ranges::sort(chunk.seeds, {}, [](const Chain& seed) { return land_of(seed).start; });
  const std::vector<Range> stretches = stretches_of(chunk.sequence);
  const std::vector<std::size_t> counts = group_seeds(chunk.seeds, stretches);
  std::span<const Chain> seeds = chunk.seeds;
  for (std::size_t i = 0; i < stretches.size(); seeds = seeds.subspan(counts[i++])) {
    if (counts[i] != 0) cut_stretch({&chunk, stretches[i], seeds.first(counts[i]), false}, parts);
  }
}

bool is_cut_in_doubt(const Part& before, const Described& of_before, const Part& after,
                     const Described& of_after) {
  if (!after.follows_cut) return false;
  if (of_before.hull.end > before.range.length() - kCutMargin || of_after.hull.start < kCutMargin)
    return true;
  // An insertion stands only if the array is at least as long on both sides.
  const Position apart = after.range.start - before.range.start;
  return of_before.reach.end >= apart + of_after.hull.start &&
         apart + of_after.reach.start <= of_before.hull.end;
}

Part joined(const Part& first, const Part& last) {
  return {first.chunk,
          first.range.joined(last.range),
          {first.seeds.data(), last.seeds.data() + last.seeds.size()},
          first.follows_cut};
}

}  // namespace dnaperiod::arrays
