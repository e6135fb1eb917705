// The rows of `loci` and --alleles, after the locus's name, start and end. docs/loci.md defines them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "io/write/columns.hpp"

namespace dnaperiod::loci {

struct ReadRow {
  std::string read;
  std::string_view strand;
  std::uint64_t length = 0;
  std::optional<std::uint64_t> period;
  std::optional<std::string> motif;
  double copies = kMissing;
  double identity = kMissing;
  std::uint32_t spanning = 0;
  int haplotype = 0;
};

struct AlleleRow {
  std::optional<std::uint64_t> allele;
  std::optional<std::uint64_t> length;
  std::optional<std::uint64_t> min_length;
  std::optional<std::uint64_t> max_length;
  std::optional<std::string> motif;
  std::uint64_t reads = 0;
  std::optional<std::uint64_t> haplotype;
  std::uint64_t partial_reads = 0;
  std::optional<std::uint64_t> longest_partial;
};

inline constexpr std::tuple kReadColumns{
    make_column("read", [](const ReadRow& row) { return Name{row.read}; }),
    DNAPERIOD_COLUMN(strand),
    DNAPERIOD_COLUMN(length),
    DNAPERIOD_COLUMN(period),
    DNAPERIOD_COLUMN(motif),
    DNAPERIOD_COLUMN(copies, kOneDecimal),
    DNAPERIOD_COLUMN(identity),
    DNAPERIOD_COLUMN(spanning)};
inline constexpr std::tuple kAlleleColumns{
    DNAPERIOD_COLUMN(allele),     DNAPERIOD_COLUMN(length),        DNAPERIOD_COLUMN(min_length),
    DNAPERIOD_COLUMN(max_length), DNAPERIOD_COLUMN(motif),         DNAPERIOD_COLUMN(reads),
    DNAPERIOD_COLUMN(haplotype),  DNAPERIOD_COLUMN(partial_reads), DNAPERIOD_COLUMN(longest_partial)};

}  // namespace dnaperiod::loci
