#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "io/write/columns.hpp"

namespace dnaperiod {

/// Several human arrays have units of tens of kilobases.
inline constexpr std::uint32_t kDefaultMaxArrayPeriod = 50'000;

/// Nothing shorter is reported, or counted.
inline constexpr std::uint64_t kShortestArray = 10;
inline constexpr std::uint32_t kLongestMotif = 100;

/// All but `max_period` are filters, which change no other row. They judge a number as it is printed.
struct ArraySettings {
  std::uint32_t min_period = 1;
  std::uint32_t max_period = kDefaultMaxArrayPeriod;
  std::uint64_t min_length = 100;
  double min_copies = 0;
  double min_identity = 0;
  double min_score = 0;
};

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

/// What describes an array's unit. GFF3 and the titles of --consensus have these too.
inline constexpr std::tuple kUnitColumns{DNAPERIOD_COLUMN(period), DNAPERIOD_COLUMN(monomer),
                                         DNAPERIOD_COLUMN(copies, kOneDecimal), DNAPERIOD_COLUMN(identity)};
inline constexpr auto kArrayColumns = std::tuple_cat(
    kPlaceColumns, kUnitColumns,
    std::tuple{DNAPERIOD_COLUMN(consensus), DNAPERIOD_COLUMN(score, kOneDecimal), DNAPERIOD_COLUMN(motif)});

}  // namespace dnaperiod
