#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "arrays/tandem_array.hpp"
#include "periods/period_tally.hpp"
#include "report/best_few.hpp"
#include "sequence/packed_sequence.hpp"

namespace dnaperiod::report {

/// Consecutive positions of a region, with their arrays, which are cut off at its ends.
struct Stretch {
  std::uint64_t start = 0;  ///< on the record, as are the arrays
  PackedSequence sequence;
  std::vector<TandemArray> arrays;
};

/// What is kept of a region's arrays.
struct RegionArrays {
  Amount total;
  std::vector<TandemArray> longest;  ///< longest first
  PackedSequence sequence;           ///< of the first of those, or of its start if it is very long
};

/// Joins the arrays that the ends of stretches have cut, region after region.
class ArrayTrack {
 public:
  /// Takes the region's next stretch.
  void add(const Stretch& stretch);

  RegionArrays end_region();

  /// Of all regions that have ended.
  const PeriodTally& tally() const { return tally_; }

 private:
  struct IsLonger {
    bool operator()(const TandemArray& a, const TandemArray& b) const;
  };

  /// More than a figure can show apart.
  static constexpr std::size_t kMaxArrays = 200;

  void keep_sequence(const Stretch& stretch, const TandemArray& part);
  void close();

  std::optional<TandemArray> open_;  ///< the last array, which the next stretch may go on with
  std::vector<Word> open_words_;
  std::size_t open_length_ = 0;
  std::uint64_t longest_length_ = 0;
  RegionArrays region_;
  BestFew<TandemArray, IsLonger> longest_{kMaxArrays};
  PeriodTally tally_;
};

}  // namespace dnaperiod::report
