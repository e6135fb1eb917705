#include "loci/sighting.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "io/read/alignments/alignment_file.hpp"

namespace dnaperiod::loci {
namespace {

/// An alignment may run on into a flank by chance for fewer bases.
constexpr Position kLeastFlank = 20;

std::span<const std::uint32_t> cigar_of(const bam1_t& record) {
  return {bam_get_cigar(&record), record.core.n_cigar};
}

Position hard_clipped(std::span<const std::uint32_t> cigar) {
  return !cigar.empty() && bam_cigar_op(cigar.front()) == BAM_CHARD_CLIP ? bam_cigar_oplen(cigar.front()) : 0;
}

/// An aligner may put a gap of the tract in a flank that is like the repeat, and the longer it is, the
/// further. A gap of one base there is a sequencing error.
bool is_of_tract(Position size, Position distance) { return distance <= std::min(kReach, 3 * (size - 1)); }

/// An alignment's way past a locus.
struct Passage {
  /// Where the locus's two ends are on the read, if the alignment's nearest part went straight on.
  Range ends;
  /// What gaps in each flank add to the tract.
  Position left_gain = 0;
  Position right_gain = 0;

  Passage(const Course& course, Range locus) {
    auto gap = std::ranges::lower_bound(course.gaps, locus.start - kReach, {},
                                        [](const Gap& one) { return one.deleted.end; });
    ends =
        locus.shifted(gap == course.gaps.end() ? course.on_read.end - course.on_reference.end : gap->offset);
    for (; gap != course.gaps.end() && gap->deleted.start <= locus.end + kReach; ++gap)
      take_gap(gap->deleted, gap->inserted, locus);
  }

  void take_gap(Range deleted, Position inserted, Range locus) {
    const auto before = [&](Position end) {
      return std::clamp<Position>(end - deleted.start, 0, deleted.length());
    };
    const Position size = std::max(inserted, deleted.length());
    const Position in_left = (deleted.start < locus.start ? inserted : 0) - before(locus.start);
    const Position up_to_right = (deleted.start <= locus.end ? inserted : 0) - before(locus.end);
    ends = {ends.start + in_left, ends.end + up_to_right};
    if (is_of_tract(size, locus.start - deleted.end)) left_gain += in_left;
    if (is_of_tract(size, deleted.start - locus.end)) right_gain += inserted - deleted.length() - up_to_right;
  }
};

Bases bases_in(const bam1_t& record, Range wanted) {
  const Position first = hard_clipped(cigar_of(record));
  wanted = wanted.within({first, first + record.core.l_qseq});
  Bases bases{wanted.start, {}};
  if (wanted.length() > 0) append_bases(record, wanted.start - first, wanted.length(), false, bases.letters);
  return bases;
}

}  // namespace

void Course::assign(const bam1_t& record) {
  Position at = record.core.pos;
  Position passed = 0;
  on_read = {0, 0};
  gaps.clear();
  for (bool has_begun = false; const std::uint32_t operation : cigar_of(record)) {
    const Position size = bam_cigar_oplen(operation);
    const int kind = bam_cigar_op(operation);
    if (kind == BAM_CSOFT_CLIP || kind == BAM_CHARD_CLIP) {
      passed += size;
      continue;
    }
    if (!std::exchange(has_begun, true)) on_read.start = passed;
    const Position in_read = (bam_cigar_type(kind) & 1) != 0 ? size : 0;
    const Position in_reference = (bam_cigar_type(kind) & 2) != 0 ? size : 0;
    if (in_read != in_reference) gaps.push_back({{at, at + in_reference}, in_read, passed - at});
    at += in_reference;
    on_read.end = passed += in_read;
  }
  on_reference = {record.core.pos, at};
  read_length = passed;
}

std::optional<Sighting> sight(const bam1_t& record, const Course& course, Interval locus,
                              Position contig_length) {
  const Range place{static_cast<Position>(locus.start), static_cast<Position>(locus.end)};
  const Passage passage(course, place);
  const Range aligned = course.on_reference;
  const Range tract{passage.ends.start - passage.left_gain, passage.ends.end + passage.right_gain};
  Sighting seen;
  seen.read_length = course.read_length;
  // An alignment may stop a little short of the tract.
  if (aligned.start <= std::max<Position>(0, std::min(place.start, aligned.end) - kLeastFlank) &&
      aligned.end + kReach > place.start && tract.start < course.read_length)
    seen.left = std::max<Position>(0, tract.start);
  if (aligned.end >= std::min(contig_length, std::max(place.end, aligned.start) + kLeastFlank) &&
      aligned.start - kReach < place.end && tract.end > 0)
    seen.right = std::min(course.read_length, tract.end);
  seen.inside = tract.within(course.on_read);
  if (!seen.left && !seen.right && seen.inside.length() <= 0) return std::nullopt;

  seen.read = bam_get_qname(&record);
  seen.mate = record.core.flag & (BAM_FREAD1 | BAM_FREAD2);
  seen.is_reverse = bam_is_rev(&record);
  seen.is_primary = (record.core.flag & BAM_FSUPPLEMENTARY) == 0;
  if (const std::uint8_t* tag = bam_aux_get(&record, "HP")) seen.haplotype = static_cast<int>(bam_aux2i(tag));
  seen.bases = seen.left && seen.right ? bases_in(record, {*seen.left, *seen.right})
                                       : bases_in(record, {0, INT32_MAX});
  if (!(seen.left && seen.right) && !seen.is_primary && record.core.l_qseq < course.read_length) {
    const std::uint8_t* tag = bam_aux_get(&record, "SA");
    if (const char* text = tag != nullptr ? bam_aux2Z(tag) : nullptr) seen.primary = text;
  }
  return seen;
}

}  // namespace dnaperiod::loci
