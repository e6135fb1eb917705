#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <tuple>
#include <vector>

#include "spectrum/periodogram.hpp"

namespace dnaperiod::spectrum {

/// Gives the p-values of one search. The formula of Periodogram::chance() is off for short regions and sparse
/// marks, so there its result is ranked among those of random sequences like the region. They are drawn once
/// for each kind of region, from a fixed seed. Any thread may call it.
class Calibration {
 public:
  explicit Calibration(Search search) : search_(std::move(search)) {}

  const Search& search() const { return search_; }

  /// How often chance reaches `power` anywhere in the band. `periodogram` is that of `counts`, which are
  /// the sum over that many regions.
  double p_value(const SignalCounts& counts, std::uint64_t regions, const Periodogram& periodogram,
                 double power) const;

  /// A kind of region, or of pool, in rounded numbers.
  struct Kind {
    std::uint64_t regions;
    std::uint64_t sites;  ///< of each region
    std::uint64_t marks;  ///< of all together; 0 for the codon signal
    std::uint64_t runs;

    bool operator<(const Kind& other) const {
      return std::tie(regions, sites, marks, runs) <
             std::tie(other.regions, other.sites, other.marks, other.runs);
    }
  };

 private:
  struct Sample {
    std::once_flag drawn;
    std::vector<double> chances;  ///< in rising order
  };

  const std::vector<double>& chances_of(const Kind& kind) const;

  Search search_;
  mutable std::mutex mutex_;
  mutable std::map<Kind, Sample> samples_;
};

}  // namespace dnaperiod::spectrum
