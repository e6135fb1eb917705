// A telomere's motif, and the tracts that are made of it. All text here reads outwards: its last base is the
// end of its record, so a telomere shows its G-rich strand.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "units/monomers/monomer.hpp"

namespace dnaperiod::annotate {

class TelomereMotif {
 public:
  /// Each is 1 or 0.
  using Hits = std::vector<std::uint8_t>;

  explicit TelomereMotif(const units::Unit& codes);

  /// In the customary rotation, which ends with its longest run of G.
  const std::string& letters() const { return letters_; }
  /// The same motif, pointing inwards.
  TelomereMotif reversed() const;
  /// The same motif, which asks more of a tract if few of these ends have one: repeats like it lie all over a
  /// genome, so some of very many ends fall in one by chance.
  TelomereMotif among(std::span<const units::Unit> ends, unsigned threads) const;

  /// The stretch at the end of a text that is mostly made of the motif's k-mers, as variant repeats are too.
  /// It is empty if there is none.
  arrays::Range tract(const units::Unit& text) const { return tract(text, least_tract_); }
  /// Whether an array of that unit is mostly made of them.
  bool makes_up(const units::Unit& unit) const;

 private:
  arrays::Range tract(const units::Unit& text, units::Position least) const;
  Hits covered(const units::Unit& text) const;

  std::string letters_;
  units::Unit turns_;  ///< of the motif, enough for a k-mer from each of its bases
  unsigned k_;
  Hits has_kmer_;
  units::Position least_tract_;  ///< a tract scores as much as so many perfect bases
};

/// Motifs are sought in so many bases of each end.
inline constexpr std::uint64_t kSearchedEnd = 200;

/// The motif that most of these ends have, if they do so more surely than chance.
std::optional<TelomereMotif> find_telomere_motif(std::span<const units::Unit> ends, unsigned threads);

}  // namespace dnaperiod::annotate
