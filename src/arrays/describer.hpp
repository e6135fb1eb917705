#pragma once

#include <vector>

#include "arrays/parse/candidate_search.hpp"
#include "arrays/repeat.hpp"
#include "arrays/settings.hpp"

namespace dnaperiod::arrays {

/// Finds the repeats of a text from its seeds. It keeps its memory from one text to the next.
class Describer {
 public:
  PORTABLE explicit Describer(const ArraySettings& settings)
      : settings_(settings),
        anatomy_(fitter_),
        search_(static_cast<Position>(settings.max_period), fitter_, anatomy_) {}

  /// The seeds may reach beyond the text.
  PORTABLE Described describe(const Cell* cells, Position length, std::vector<Chain> seeds);

 private:
  PORTABLE void refit(Candidate& candidate);
  PORTABLE void add_repeat(Candidate& candidate, Described& described) const;

  ArraySettings settings_;
  Text text_;
  Fitter fitter_;
  UnitAnatomy anatomy_;
  CandidateSearch search_;
};

}  // namespace dnaperiod::arrays
