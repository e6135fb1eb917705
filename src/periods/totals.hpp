// Totals over the rows of a run, for --summary. Their size depends on the reach, not on the number of rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

namespace dnaperiod {

/// A number of regions, and the sum of their lengths.
struct Amount {
  std::uint64_t regions = 0;
  std::uint64_t bases = 0;

  Amount& operator+=(const Amount& other) {
    regions += other.regions;
    bases += other.bases;
    return *this;
  }
  friend bool operator==(const Amount&, const Amount&) = default;
};

using AmountsByPeriod = std::map<std::uint32_t, Amount>;

struct PeriodTotals {
  Amount all;
  Amount with_period;
  std::uint64_t valid_bases = 0;
  std::uint64_t scored_tiles = 0;
  std::uint64_t repeat_tiles = 0;
  AmountsByPeriod periods;
  AmountsByPeriod monomers;

  /// Counts a region. A period or a monomer of 0 is none.
  void add_call(std::uint64_t length, std::uint32_t period, std::uint32_t monomer);
  void merge(const PeriodTotals& other);
};

/// Periods close enough to be one unit, as noisy reads measure it.
struct PeriodGroup {
  std::uint32_t period;  ///< their weighted median
  std::uint32_t shortest;
  std::uint32_t longest;
  Amount amount;

  friend bool operator==(const PeriodGroup&, const PeriodGroup&) = default;
};

/// The `count` groups with the most `weight`, heaviest first. No period is in two.
std::vector<PeriodGroup> commonest(AmountsByPeriod amounts, std::uint64_t Amount::*weight, std::size_t count);

}  // namespace dnaperiod
