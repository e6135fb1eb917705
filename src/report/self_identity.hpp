#pragma once

#include <cstdint>
#include <vector>

#include "sequence/packed_sequence.hpp"

namespace dnaperiod::report {

/// Each window of a sequence against each other. Where a share s of one's distinct k-mers is in the other,
/// their identity is about the k-th root of s.
struct SelfIdentity {
  std::uint64_t window = 0;
  std::uint32_t k = 0;
  /// That share in thousandths, the larger of its two directions. Row i holds windows 0 to i. There are no
  /// rows if the sequence is too short for a map.
  std::vector<std::vector<std::uint16_t>> shared;
};

SelfIdentity self_identity(const PackedSequence& sequence);

}  // namespace dnaperiod::report
