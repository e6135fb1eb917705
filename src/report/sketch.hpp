// Identity maps without alignment, from a sample of k-mers.
#pragma once

#include <cstdint>
#include <vector>

#include "sequence/packed_sequence.hpp"
#include "units/decomposition.hpp"

namespace dnaperiod::report {

class Sketch {
 public:
  static constexpr int kLength = 21;

  Sketch() = default;
  /// Of a sequence that starts at that position of its record.
  Sketch(const PackedSequence& sequence, std::uint64_t origin);

  /// Where a share s of one window's distinct k-mers is in another, on either strand, their identity is about
  /// the k-th root of s. These are empty if a sequence is too short for a map.
  units::IdentityMap self_map() const;
  units::IdentityMap map_against(const Sketch& columns) const;

 private:
  struct Entry {
    std::uint64_t kmer;
    std::uint16_t half;   ///< the half window that it starts in
    std::uint16_t level;  ///< it is also in the samples that are so many times halved
  };
  using Shares = std::vector<std::vector<double>>;

  std::vector<std::uint64_t> edges() const;
  /// For each window, the share of its k-mers that lie in or beside each of the other's.
  Shares shares_in(const Sketch& other) const;

  std::uint64_t origin_ = 0;
  std::uint64_t half_length_ = 0;
  std::size_t windows_ = 0;
  std::uint64_t length_ = 0;
  unsigned level_ = 0;
  std::vector<Entry> entries_;  ///< by k-mer, then by place
};

}  // namespace dnaperiod::report
