#include "arrays/parse/rivals.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>

namespace dnaperiod::arrays {
namespace {

/// The toll of a shorter candidate is not worth looking up.
constexpr Position kLeastRival = 100;
/// Rivals are listed for blocks of this length.
constexpr Position kRivalBlock = 512;
/// Each end's toll may pass the parse's limit by this much for each base that is taken.
constexpr Bits kTollPerBase = kBit / 16;
/// A monomer of the rival's own length is the rival drifting, and pays so many times the toll.
constexpr Bits kDriftFactor = 6;
/// In a shorter unit, any change makes another motif.
constexpr Position kLeastDrifting = 10;
/// What each end costs more for each base that is taken from a unit with variants.
constexpr Bits kVariantToll = kBit / 8;

}  // namespace

PORTABLE Strand Rivals::start(const Text& text) {
  added_.clear();
  links_.clear();
  latest_.assign(text.length() / kRivalBlock + 1, -1);
  costs_.assign(text);
  return Strand(text, &costs_);
}

PORTABLE void Rivals::paint(const Fit& fit, Bits price, const Rival& rival) {
  const Grade& grade = kGrades[fit.grade];
  const Bits base = std::min(grade.match + (price + fit.range.length() / 2) / fit.range.length(), 4 * kBit);
  // A jump counts for little, and so do the monomers that a variant adds, or a unit that is two variants in a
  // row would beat each of them.
  const Bits dearest =
      rival.is_monomer ? jump_cost(kMaxInsertion, fit.period() / 2, fit.period()) : 3 * (grade.edit + kBit);
  Bits unpaid = 0;
  fit.walk([&](Step step, Position at, Position /*phase*/) {
    unpaid += std::min(EditLoss(step, fit.period()).at(grade), dearest);
    if (step.is_substitution()) unpaid += fit.strand.plain_cost(at) - grade.match;
    const Position start = step.is_substitution() || rival.has_variants ? at : at + step.inserted;
    const std::span<std::uint8_t> costs = costs_.part(fit.strand.place({start, at + step.text_length()}));
    std::ranges::fill(costs, base);
    // What one byte cannot hold is spread thinly over the next.
    for (std::size_t i = 0; i < costs.size() && unpaid > 0; ++i) {
      const Bits paid = std::min(unpaid, i == 0 ? UINT8_MAX - base : kBit);
      costs[fit.strand.is_reverse() ? costs.size() - 1 - i : i] = static_cast<std::uint8_t>(base + paid);
      unpaid -= paid;
    }
  });
  costs_.update(rival.place);
}

PORTABLE void Rivals::add(const Fit& fit, Bits price, const Rival& rival) {
  paint(fit, price, rival);
  if (rival.place.length() < kLeastRival) return;
  for (Position block = rival.place.start / kRivalBlock; block * kRivalBlock < rival.place.end; ++block) {
    links_.push_back({std::ssize(added_), latest_[block]});
    latest_[block] = std::ssize(links_) - 1;
  }
  added_.push_back(rival);
}

PORTABLE_ONCE Rival Rivals::at(Position forward_base) const {
  for (Position link = latest_[forward_base / kRivalBlock]; link >= 0; link = links_[link].earlier) {
    const Rival& rival = added_[links_[link].rival];
    if (rival.place.start <= forward_base && forward_base < rival.place.end) return rival;
  }
  return {};
}

PORTABLE_ONCE Bits Rivals::toll(const Strand& strand, Range range, Position period) const {
  // An insertion is nobody's.
  const Bits plain = strand.plain_cost(range);
  if (8 * std::abs(strand.rival_cost(range) - plain) <= plain) return 0;
  const Range place = strand.place(range);
  Bits toll = 0;
  for (const Position cut : {place.start, place.end}) {
    const Rival rival = at(std::min(cut, place.end - 1));
    const bool is_drift =
        rival.is_monomer && period >= kLeastDrifting && 32 * std::abs(period - rival.period) <= period;
    toll += cut_cost(rival.place, cut, kTollPerBase * place.length()) * (is_drift ? kDriftFactor : 1);
    if (rival.has_variants) toll += kVariantToll * place.length();
  }
  return toll;
}

}  // namespace dnaperiod::arrays
