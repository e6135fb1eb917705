#include "arrays/describer.hpp"

#include <algorithm>
#include <utility>

#include "arrays/filters.hpp"
#include "arrays/parse/parse.hpp"
#include "arrays/units/identity.hpp"
#include "arrays/units/votes.hpp"

namespace dnaperiod::arrays {

PORTABLE Described Describer::describe(const Cell* cells, Position length, std::vector<Chain> seeds) {
  text_.view(cells, length);
  std::vector<Candidate> candidates = search_.find(text_, std::move(seeds));
  Described described;
  described.hull = described.reach = {length, 0};
  for (const Candidate& one : candidates) {
    const Range place = one.fit.place();
    described.hull = described.hull.joined(place);
    described.reach = described.reach.joined(place.widened(std::min(place.length(), kMaxInsertion)));
  }
  for (auto& [candidate, is_whole] : parse(std::move(candidates))) {
    if (!is_whole) refit(candidate);
    add_repeat(candidate, described);
  }
  return described;
}

/// Gives a part of a candidate the unit that its own copies vote for.
PORTABLE_ONCE void Describer::refit(Candidate& candidate) {
  const Fit& old = candidate.fit;
  const std::optional<Draft> draft = vote(old);
  if (!draft) return;
  std::optional<Fit> fit = fitter_.fit(old.strand.within(old.range), *draft);
  if (!fit || !fit->has_enough_copies() || fit->unit.size() > settings_.max_period) return;
  const Bits price = candidate.price + fit->unit_cost() - old.unit_cost();
  if (fit->gain - price <= old.gain - candidate.price) return;
  candidate.monomer = anatomy_.structure(fit->unit).monomer;
  candidate.price = price;
  candidate.fit = std::move(*fit);
}

PORTABLE void Describer::add_repeat(Candidate& candidate, Described& described) const {
  Fit& fit = candidate.fit;
  const auto length = static_cast<std::uint64_t>(fit.range.length());
  const Bits score = fit.gain - candidate.price;
  const double copies = static_cast<double>(length) / static_cast<double>(fit.period());
  if (length < kShortestArray ||
      !keeps(settings_, fit.unit.size(), copies, static_cast<double>(score) / kBit))
    return;
  const bool is_short = length < settings_.min_length;
  const double alike = is_short && settings_.min_identity == 0 ? 1 : identity(fit, candidate.monomer);
  if (!keeps_identity(settings_, alike)) return;
  if (is_short) {
    ++described.too_short;
    return;
  }
  if (fit.strand.is_reverse()) fit.unit = reverse_complement(std::move(fit.unit));
  described.repeats.push_back({fit.place(), candidate.monomer, score, alike, std::move(fit.unit)});
}

}  // namespace dnaperiod::arrays
