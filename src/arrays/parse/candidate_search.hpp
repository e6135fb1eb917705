// Tries a unit at each seed. A candidate's costs become the rival costs of its bases, so a later seed there
// is followed only as far as it does better.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "arrays/parse/candidate.hpp"
#include "arrays/parse/rivals.hpp"
#include "arrays/seeds/chain.hpp"
#include "arrays/units/unit_anatomy.hpp"

namespace dnaperiod::arrays {

class CandidateSearch {
 public:
  explicit CandidateSearch(Position max_period) : max_period_(max_period) {}

  /// The candidates of a text's seeds, each inside one of the stretches. Those that overlap come in the same
  /// order for the reverse complement.
  std::vector<Candidate> find(const Text& text, std::span<const Range> stretches, std::vector<Chain> seeds);

 private:
  /// What became of a unit.
  struct Offer {
    std::optional<Range> range;  ///< where it beats its rivals, if it was followed that far
    bool is_kept = false;
    Bits surplus = 0;  ///< what it would have saved, if it was refused
  };

  void try_seed(const Strand& forward, const Chain& seed);
  void add_untried(Range range, Range site, Position lag, const Offer& offer);
  bool is_worth_trying(const Strand& strand, Range range, const Chain& seed) const;
  Offer try_draft(const Strand& strand, Draft draft);
  bool is_worth_completing(const Sample& sample) const;
  Offer offer(Sample sample, const Offer& sub_unit, bool is_drafted);
  void keep(Claim claim, Bits price, const Structure& structure, bool is_drafted);

  Position max_period_;
  Fitter fitter_;
  UnitAnatomy anatomy_;
  Rivals rivals_;
  std::vector<Range> untried_;  ///< of the current seed
  std::vector<Sample> ladder_;  ///< the current draft's unit, and then ever shorter sub-units
  std::vector<Candidate> found_;
};

}  // namespace dnaperiod::arrays
