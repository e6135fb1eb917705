#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arrays/array_caller.hpp"
#include "arrays/consensus.hpp"
#include "arrays/row.hpp"
#include "arrays/span_collector.hpp"

namespace dnaperiod::arrays {

/// Turns a candidate into arrays, each with its period, its consensus and its exact ends. It holds scratch
/// memory, and serves one thread at a time.
class Describer {
 public:
  explicit Describer(const ArraySettings& settings) : settings_(settings), caller_(settings) {}

  /// Appends those that the settings allow, in order, and counted from the region's start.
  void describe(const Candidate& candidate, std::vector<TandemArray>& arrays);

 private:
  /// A candidate, or one of several related arrays in it.
  struct Part {
    Range range;
    Range room;  ///< how far its ends may move
    PeriodCall call;
    std::string draft;  ///< empty if no period was called
    Consensus consensus;
  };

  Part make_part(const Candidate& candidate, Range range, Range room);

  /// The parts of `whole` in order, if it holds a stretch with a unit of its own; otherwise none.
  std::vector<Part> split(const Candidate& candidate, const Part& whole);

  std::optional<TandemArray> finish(const Candidate& candidate, const Part& part) const;

  ArraySettings settings_;
  ArrayCaller caller_;
};

/// Neighbours may both claim the few bases between them, and the first keeps those. This moves the start of
/// `array` up to the end of the one before, and returns whether what is left is still an array.
bool trim_to_follow(TandemArray& array, std::uint64_t previous_end, const ArraySettings& settings);

}  // namespace dnaperiod::arrays
