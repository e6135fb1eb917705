// The motif of each read's tract. A short, noisy tract says little by itself, so the reads of a locus choose
// among what the `arrays` engine finds in any of them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arrays/cells.hpp"
#include "arrays/describer.hpp"
#include "arrays/seeds/seed_search.hpp"
#include "loci/row.hpp"
#include "loci/tract.hpp"

namespace dnaperiod::loci {

/// It keeps its memory from one locus to the next.
class MotifFinder {
 public:
  explicit MotifFinder(std::uint32_t max_period);

  /// A row for each tract, but for those that have no base in the locus. `reference` is the locus, or empty.
  std::vector<ReadRow> rows_of(std::vector<Tract> tracts, const std::string& reference);

 private:
  std::vector<arrays::Repeat> repeats_in(const std::string& letters);
  void cut_to_repeat(Tract& tract);
  std::string propose(const std::string& letters);

  std::uint32_t max_period_;
  arrays::SeedSearch seeds_;
  arrays::CellBuffer cells_;
  arrays::Describer describer_;
};

}  // namespace dnaperiod::loci
