#include "units/monomers/monomer.hpp"

#include <algorithm>
#include <cstdlib>

#include "arrays/units/drafts.hpp"
#include "arrays/units/fitter.hpp"

namespace dnaperiod::units {
namespace {

/// Drafts from so many places round a unit are tried, until one fits most of it.
constexpr Position kDrafts = 4;

/// The unit of about that length of which a ring is an array. At worst it is the ring's first bases.
Unit inner_unit(const Unit& ring, Position length) {
  const Position period = std::ssize(ring);
  arrays::Text text;
  text.assign(ring, 2);
  const arrays::Strand strand(text);
  arrays::Fitter fitter;
  Unit best = ring.substr(0, length);
  arrays::Bits best_gain = 0;
  for (Position i = 0; i < kDrafts; ++i) {
    const arrays::Range site = arrays::Range{0, std::min(period, 4 * length)}.shifted(i * period / kDrafts);
    const auto draft = arrays::draft_at(strand, site, length, length / 32);
    const auto fit = draft ? fitter.fit(strand, *draft) : std::nullopt;
    if (!fit || fit->gain <= best_gain || 8 * std::abs(fit->period() - length) > length) continue;
    best = fit->unit;
    best_gain = fit->gain;
    if (10 * fit->aligned() >= 9 * text.length()) break;
  }
  return best;
}

}  // namespace

Unit codes_of(std::string_view letters) {
  Unit codes(letters);
  for (char& letter : codes) {
    const int code = int{letter == 'C'} + 2 * int{letter == 'G'} + 3 * int{letter == 'T'};
    letter = static_cast<char>(code != 0 || letter == 'A' ? code : arrays::kUnknown);
  }
  return codes;
}

Unit codes_of(const PackedSequence& sequence, Interval part) {
  Unit codes(part.length(), 0);
  for (std::uint64_t at = part.start; char& code : codes) {
    const Word& word = sequence.words()[at / kWordLength];
    const std::uint64_t bit = at++ % kWordLength;
    const std::uint64_t base = 2 * (word.high >> bit & 1) + (word.low >> bit & 1);
    code = static_cast<char>((word.valid >> bit & 1) != 0 ? base : arrays::kUnknown);
  }
  return codes;
}

std::string letters_of(Unit codes) {
  for (char& code : codes) code = arrays::is_base(code) ? "ACGT"[static_cast<arrays::Code>(code)] : 'N';
  return codes;
}

Oriented canonical(const Unit& ring) {
  const std::string forward = spelling(ring);
  const std::string reverse = spelling(arrays::reverse_complement(ring));
  return {codes_of(std::min(forward, reverse)), reverse < forward};
}

Oriented monomer_of(const TandemArray& array) {
  Oriented unit = canonical(codes_of(array.consensus));
  if (array.monomer == array.period) return unit;
  Oriented monomer = canonical(inner_unit(unit.codes, array.monomer));
  monomer.is_reverse = monomer.is_reverse != unit.is_reverse;
  return monomer;
}

}  // namespace dnaperiod::units
