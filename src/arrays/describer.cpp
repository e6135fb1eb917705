#include "arrays/describer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "arrays/units/identity.hpp"
#include "arrays/units/votes.hpp"

namespace dnaperiod::arrays {
namespace {

/// The stretches between the runs of non-bases that end an array.
std::vector<Range> stretches(const PackedSequence& sequence) {
  static_assert(kMaxNonBases > kWordLength);
  std::vector<Range> found;
  Position at = 0;
  for (const Word& word : sequence.words()) {
    if (word.valid != 0) {
      const Position first = at + std::countr_zero(word.valid);
      if (found.empty() || first - found.back().end >= kMaxNonBases) found.push_back({first, first});
      found.back().end = at + static_cast<Position>(std::bit_width(word.valid));
    }
    at += kWordLength;
  }
  return found;
}

/// Whether a value is below a limit once it is rounded to so many parts of one, as it is printed.
bool is_below(double value, double limit, double parts) {
  return std::nearbyint(value * parts) / parts < limit;
}

}  // namespace

Described Describer::describe(Chunk& chunk) {
  text_.assign(chunk.sequence.words(), static_cast<Position>(chunk.sequence.size()));
  Described described;
  for (auto& [candidate, is_whole] :
       parse(search_.find(text_, stretches(chunk.sequence), std::move(chunk.seeds)))) {
    if (!is_whole) refit(candidate);
    add_row(candidate, chunk.origin, described);
  }
  return described;
}

/// Gives a part of a candidate the unit that its own copies vote for.
void Describer::refit(Candidate& candidate) {
  const Fit& old = candidate.fit;
  const std::optional<Draft> draft = vote(old);
  if (!draft) return;
  std::optional<Fit> fit = fitter_.fit(old.strand.within(old.range), *draft);
  if (!fit || !fit->has_enough_copies() || fit->period() > settings_.max_period) return;
  const Bits price = candidate.price + fit->unit_cost() - old.unit_cost();
  if (fit->gain - price <= old.gain - candidate.price) return;
  candidate.monomer = anatomy_.structure(fit->unit).monomer;
  candidate.price = price;
  candidate.fit = std::move(*fit);
}

void Describer::add_row(const Candidate& candidate, Position origin, Described& described) const {
  const Fit& fit = candidate.fit;
  const auto length = static_cast<std::uint64_t>(fit.range.length());
  if (length < kShortestArray || fit.period() < settings_.min_period) return;
  TandemArray array;
  array.period = static_cast<std::uint32_t>(fit.period());
  array.copies = static_cast<double>(length) / array.period;
  array.score = static_cast<double>(fit.gain - candidate.price) / kBit;
  if (is_below(array.copies, settings_.min_copies, 10) || is_below(array.score, settings_.min_score, 10))
    return;
  array.monomer = static_cast<std::uint32_t>(candidate.monomer);
  array.identity = identity(fit, array.monomer);
  if (is_below(array.identity, settings_.min_identity, 10'000)) return;
  if (length < settings_.min_length) {
    ++described.too_short;
    return;
  }
  array.start = fit.place().start + origin;
  array.end = array.start + length;
  array.consensus = spelling(fit.strand.is_reverse() ? reverse_complement(fit.unit) : fit.unit);
  if (array.period <= kLongestMotif)
    array.motif = std::min(spelling(fit.unit), spelling(reverse_complement(fit.unit)));
  described.arrays.push_back(std::move(array));
}

}  // namespace dnaperiod::arrays
