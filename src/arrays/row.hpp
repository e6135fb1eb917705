#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "arrays/repeat.hpp"
#include "arrays/settings.hpp"
#include "io/write/columns.hpp"

namespace dnaperiod {

inline constexpr std::uint32_t kLongestMotif = 100;

/// One row of `dnaperiod arrays`, as docs/arrays.md defines it.
struct TandemArray {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  std::uint32_t period = 0;
  std::uint32_t monomer = 0;
  double copies = 0;
  double identity = 0;
  std::string consensus;
  double score = 0;
  std::optional<std::string> motif;

  std::uint64_t length() const { return end - start; }

  friend bool operator==(const TandemArray&, const TandemArray&) = default;
};

/// A unit's letters, in the rotation that comes first in the alphabet.
std::string spelling(const arrays::Unit& unit);

/// The row of a repeat whose text starts at that position of its record.
TandemArray row_of(const arrays::Repeat& repeat, std::uint64_t origin);

/// What describes an array's unit. GFF3 and the titles of --consensus have these too.
inline constexpr std::tuple kUnitColumns{DNAPERIOD_COLUMN(period), DNAPERIOD_COLUMN(monomer),
                                         DNAPERIOD_COLUMN(copies, kOneDecimal), DNAPERIOD_COLUMN(identity)};
inline constexpr auto kArrayColumns = std::tuple_cat(
    kPlaceColumns, kUnitColumns,
    std::tuple{DNAPERIOD_COLUMN(consensus), DNAPERIOD_COLUMN(score, kOneDecimal), DNAPERIOD_COLUMN(motif)});

}  // namespace dnaperiod
