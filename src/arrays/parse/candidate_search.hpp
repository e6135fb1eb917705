// Tries a unit at each seed. A candidate's costs become the rival costs of its bases, so a later seed there
// is followed only as far as it does better.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "arrays/parse/candidate.hpp"
#include "arrays/parse/rivals.hpp"
#include "arrays/seeds/chain.hpp"
#include "arrays/units/unit_anatomy.hpp"

namespace dnaperiod::arrays {

class CandidateSearch {
 public:
  PORTABLE CandidateSearch(Position max_period, Fitter& fitter, UnitAnatomy& anatomy)
      : max_period_(max_period), fitter_(fitter), anatomy_(anatomy) {}

  /// The candidates of a text's seeds. Those that overlap come in the same order for the reverse complement.
  PORTABLE std::vector<Candidate> find(const Text& text, std::vector<Chain> seeds);

 private:
  /// What became of a unit.
  struct Offer {
    std::optional<Range> range;  ///< where it beats its rivals, if it was followed that far
    bool is_kept = false;
    Bits surplus = 0;  ///< what it would have saved, if it was refused
  };

  struct Trial {
    Range copy;  ///< that a draft was taken from, on its strand
    std::size_t round = 0;
    Offer offer;
  };

  PORTABLE void try_seed(const Strand& forward, const Chain& seed);
  PORTABLE void add_untried(Range range, Range site, Position lag, const Offer& offer);
  PORTABLE bool is_worth_trying(const Strand& strand, Range range, const Chain& seed) const;
  PORTABLE Offer try_once(const Strand& strand, Draft draft);
  PORTABLE Offer try_draft(const Strand& strand, Draft draft);
  PORTABLE bool is_worth_completing(const Sample& sample) const;
  PORTABLE Offer offer(Sample sample, const Offer& sub_unit, bool is_drafted);
  PORTABLE void keep(Claim claim, Bits price, const Structure& structure, bool is_drafted);

  Position max_period_;
  Fitter& fitter_;
  UnitAnatomy& anatomy_;
  Rivals rivals_;
  std::size_t round_ = 0;         ///< counts the changes of the rivals
  std::array<Trial, 16> trials_;  ///< some of the latest
  std::vector<Range> untried_;    ///< of the current seed
  std::vector<Sample> ladder_;    ///< the current draft's unit, and then ever shorter sub-units
  std::vector<Candidate> found_;
};

}  // namespace dnaperiod::arrays
