// A telomere's motif, and the tracts that are made of it. All text here reads outwards: its last base is the
// end of its record, so a telomere shows its G-rich strand.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "units/monomers/monomer.hpp"

namespace dnaperiod::annotate {

class TelomereMotif {
 public:
  /// 1 or 0 for each base.
  using Hits = std::vector<std::uint8_t>;

  explicit TelomereMotif(const units::Unit& codes);

  /// In the customary rotation, which ends with its longest run of G.
  const std::string& letters() const { return letters_; }
  /// The same motif, pointing inwards.
  TelomereMotif reversed() const {
    return TelomereMotif(arrays::reverse_complement(units::codes_of(letters_)));
  }

  /// The stretch at the end of a text that is mostly made of the motif's k-mers, as variant repeats are too.
  /// It is empty if there is none.
  arrays::Range tract(const units::Unit& text) const;
  /// Whether an array of that unit is mostly made of them.
  bool makes_up(const units::Unit& unit) const;

 private:
  Hits covered(const units::Unit& text) const;

  std::string letters_;
  unsigned k_;
  std::vector<bool> has_kmer_;
};

/// The motif that ends most records, if it does so more surely than chance. `end` gives each of `ends` texts.
std::optional<TelomereMotif> find_telomere_motif(std::size_t ends,
                                                 const std::function<units::Unit(std::size_t)>& end);

}  // namespace dnaperiod::annotate
