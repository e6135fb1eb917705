// What one pass over the input leaves for the annotation.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "report/array_figure.hpp"
#include "units/monomers/monomer.hpp"

namespace dnaperiod::annotate {

/// So much of each end of a record is kept.
inline constexpr std::uint64_t kEndLength = 1500;
/// So many non-bases in a row are a gap, as in GenBank.
inline constexpr std::uint64_t kShortestGap = 10;

struct Record {
  std::size_t input = 0;
  std::string name;
  std::uint64_t length = 0;
  std::vector<Interval> gaps;
  Interval bases{0, 0};                ///< from its first base to its last
  std::array<PackedSequence, 2> ends;  ///< of those, left and right
};

struct Array {
  std::uint32_t record = 0;
  std::uint32_t monomer = 0;  ///< its number in the survey
  bool is_reverse = false;    ///< against that monomer
  bool is_listed = false;     ///< the user's filters keep it; the others only tell how long a telomere is
  TandemArray row;
};

/// The listed arrays that have exactly one monomer.
struct MonomerTally {
  const units::Unit* codes = nullptr;
  std::uint64_t arrays = 0;
  std::uint64_t bases = 0;
  std::uint64_t valid_bases = 0;
  std::uint64_t gc_bases = 0;
  std::vector<std::uint64_t> records{};
};

struct LargeArray {
  std::uint32_t record;
  report::ArrayFigure figure;
};

/// Of reads, it has only the totals and the monomers.
struct Survey {
  bool is_reads = false;
  std::uint64_t record_count = 0;
  std::uint64_t bases = 0;
  std::unordered_map<units::Unit, std::uint32_t> monomer_numbers;
  std::vector<MonomerTally> monomers;
  std::vector<Record> records;
  std::vector<Array> arrays;             ///< in input order
  std::vector<LargeArray> large_arrays;  ///< the longest
  std::uint64_t large_array_count = 0;
};

}  // namespace dnaperiod::annotate
