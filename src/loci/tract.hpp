// A read's tract, from all its records at a locus.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "loci/sighting.hpp"

namespace dnaperiod::loci {

/// So many bases of the reference on each side of a locus are looked for in a clipped read.
inline constexpr Position kFlankLength = 64;

/// Empty without a reference.
struct Flanks {
  std::string left;
  std::string right;
};

struct Tract {
  std::string read;
  bool is_reverse = false;
  int haplotype = 0;
  bool has_left = false;
  bool has_right = false;
  Position length = 0;  ///< between the flanks; or else what is aligned to the locus, which is a lower bound
  /// From the one flank to the other, or else to the end of the read. Empty if the file lacks them.
  std::string letters;

  bool is_spanning() const { return has_left && has_right; }
};

/// One for each read, in the order of their first records. `fetch` gives the bases of a sighting's primary
/// record.
std::vector<Tract> tracts_of(std::vector<Sighting> sightings, const Flanks& flanks,
                             const std::function<Bases(const Sighting&)>& fetch);

}  // namespace dnaperiod::loci
