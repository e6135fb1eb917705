// What one alignment record tells of a locus. Positions on a read count from the start of the whole read, as
// it lies on the reference's strand.
#pragma once

#include <htslib/sam.h>

#include <optional>
#include <string>
#include <vector>

#include "arrays/range.hpp"
#include "sequence/interval.hpp"

namespace dnaperiod::loci {

using arrays::Position;
using arrays::Range;

/// Records within so many bases of a locus are looked at.
inline constexpr Position kReach = 100;

/// Some of a read's bases.
struct Bases {
  Position start = 0;
  std::string letters;

  Range range() const { return {start, start + std::ssize(letters)}; }
};

struct Sighting {
  std::string read;
  int mate = 0;
  bool is_reverse = false;
  bool is_primary = false;
  int haplotype = 0;  ///< 0 if it has none
  Position read_length = 0;
  /// Where the tract starts and ends, if the flank on that side is aligned.
  std::optional<Position> left;
  std::optional<Position> right;
  Range inside;         ///< what is aligned to the locus itself
  Bases bases;          ///< the tract if it has both flanks, and otherwise all that the record has
  std::string primary;  ///< of a record that lacks a flank and part of its read: its SA tag
};

struct Gap {
  Range deleted;
  Position inserted;
  Position offset;  ///< of the read from the reference, before it
};

/// A record's CIGAR, which is read once for all its loci.
struct Course {
  Range on_reference;
  Range on_read;
  Position read_length = 0;
  std::vector<Gap> gaps;

  void assign(const bam1_t& record);
};

/// Empty if the record neither enters the locus nor is clipped beside it.
std::optional<Sighting> sight(const bam1_t& record, const Course& course, Interval locus,
                              Position contig_length);

}  // namespace dnaperiod::loci
