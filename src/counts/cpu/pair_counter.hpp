#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "counts/backend.hpp"
#include "counts/cpu/histogram.hpp"
#include "simd/planes.hpp"

namespace dnaperiod::cpu {

/// Counts the histogram's `pairs`, for both back ends. They depend only on where the non-bases are, so they
/// follow from the ends of the runs of bases, with no pass over the lags of each position.
class PairCounter {
 public:
  /// The segment's pairs for lags 1 to segment.lags, good until the next call.
  std::span<const std::uint32_t> count(std::span<const Word> context, const Segment& segment);

 private:
  /// Consecutive positions at which a dinucleotide starts.
  struct Run {
    std::int64_t start;
    std::int64_t end;
  };

  void find_runs(std::span<const Word> context, std::size_t first_word);
  void count_from_runs(const Segment& segment);
  void count_as_matches(std::span<const Word> context, const Segment& segment);

  std::vector<Run> runs_;
  std::vector<std::uint32_t> pairs_;
  std::vector<Word> one_letter_;
  Planes planes_;
  HistogramScratch histogram_;
};

}  // namespace dnaperiod::cpu
