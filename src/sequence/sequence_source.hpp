// What a reader hands to the pipeline: packed sequence in blocks of bounded size, marked off into records.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sequence/packed_sequence.hpp"

namespace dnaperiod {

/// Consecutive positions of one record, inside one block. It may be empty.
struct Fragment {
  std::size_t offset = 0;      ///< where it starts in the block's sequence
  std::size_t length = 0;      ///< how many positions it has
  std::uint64_t position = 0;  ///< where it starts on its record
  bool opens = false;          ///< it is the record's first
  bool closes = false;         ///< it is the record's last, and position + length is the record's length
  std::string name;            ///< the record's name, where `opens`
  std::string title{};         ///< its whole title, where `opens` and the source keeps text
};

/// A stretch of input: many short records, part of a long one, or both.
struct SequenceBlock {
  PackedSequence sequence;
  std::vector<Fragment> fragments;
  std::string letters{};   ///< the sequence as it was read, if the source keeps text
  bool has_reads = false;  ///< its format is one of reads, not of assemblies

  /// About the memory that it takes.
  std::size_t bytes() const {
    return sequence.words().size_bytes() + fragments.size() * sizeof(Fragment) + letters.size();
  }
};

/// The records of one input, in order. The fragments of a record follow each other with no gap, except that
/// a source that was told which intervals are wanted may leave out positions, and records, outside them.
class SequenceSource {
 public:
  virtual ~SequenceSource() = default;

  /// The next block, or null once the whole input has proved sound. Throws Error on a fault.
  virtual std::shared_ptr<const SequenceBlock> next() = 0;

  /// A rough guess at the number of positions that the whole source delivers; 0 if there is no telling.
  virtual std::uint64_t expected_positions() const = 0;

  /// The share of the input that next() has delivered, 0 to 1; negative if there is no telling.
  virtual double progress() const = 0;

  /// Whether its records are reads that were aligned to contigs.
  virtual bool is_aligned() const { return false; }
};

}  // namespace dnaperiod
