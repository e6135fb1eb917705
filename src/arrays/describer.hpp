#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "arrays/parse/candidate_search.hpp"
#include "arrays/parse/parse.hpp"
#include "arrays/row.hpp"
#include "arrays/seeds/chunk_cutter.hpp"

namespace dnaperiod::arrays {

/// The rows of a chunk.
struct Described {
  std::vector<TandemArray> arrays;  ///< in order, counted from the region's start
  std::uint64_t too_short = 0;      ///< repeats that only ArraySettings::min_length left out
};

/// Turns chunks into rows. It keeps its memory from one chunk to the next.
class Describer {
 public:
  explicit Describer(const ArraySettings& settings) : settings_(settings), search_(settings.max_period) {}

  /// It takes the chunk's seeds.
  Described describe(Chunk& chunk);

 private:
  void refit(Candidate& candidate);
  void add_row(const Candidate& candidate, Position origin, Described& described) const;

  ArraySettings settings_;
  Text text_;
  CandidateSearch search_;
  Fitter fitter_;
  UnitAnatomy anatomy_;
};

}  // namespace dnaperiod::arrays
