#pragma once

#include <string>
#include <vector>

#include "io/read/alignments/indexed_alignments.hpp"
#include "io/read/region_selection.hpp"

namespace dnaperiod::loci {

/// A longer locus is surely a mistake, such as a whole contig.
inline constexpr std::uint64_t kLongestLocus = 1'000'000;

struct Contig {
  std::string name;
  int number;
  std::uint64_t length;
  std::vector<Interval> loci;  ///< in order, each once
};

/// In the order of the header. `reference` may be null. Throws Error if a locus is not in both files.
std::vector<Contig> list_loci(RegionSelection selection, const IndexedAlignments& file,
                              const ReferenceFile* reference);

}  // namespace dnaperiod::loci
