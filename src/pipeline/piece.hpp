// The parts into which regions are cut, and the batches in which workers get them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sequence/interval.hpp"
#include "sequence/sequence_source.hpp"

namespace dnaperiod {

/// How much of its region a piece must see on either side of itself.
struct Context {
  std::uint64_t before = 0;
  std::uint64_t after = 0;
};

/// A position in the input of a run.
struct InputPlace {
  std::uint64_t record = 0;  ///< numbered from 1, through all files
  std::uint64_t position = 0;

  bool operator<(const InputPlace& other) const {
    return record != other.record ? record < other.record : position < other.position;
  }
};

/// A whole region, or part of a long one. All coordinates are on the record.
struct Piece {
  std::size_t input;  ///< the number of its file, from 0
  std::uint64_t record;
  std::string_view name;
  std::uint64_t region_start;
  Interval own;      ///< a multiple of 64 long, unless it ends the region
  Interval context;  ///< `own`, and as much of the region around it as was asked for
  bool is_last;

  bool is_first() const { return own.start == region_start; }
  bool is_whole() const { return is_first() && is_last; }
  /// The region up to this piece's end.
  Interval region() const { return {region_start, own.end}; }

  /// The context of a feature that needs less.
  Interval within(const Context& less) const {
    return {own.start - std::min(own.start - context.start, less.before),
            std::min(context.end, own.end + less.after)};
  }
};

/// Consecutive positions of one record, inside one block.
struct Slice {
  const SequenceBlock* block;
  std::size_t offset;  ///< where they start in the block's sequence
  Interval interval;   ///< where they lie on the record
};

/// Some whole regions, or else one piece of a long region. It holds the blocks that their sequence lies in,
/// and copies none, so the one thread that fills batches keeps up with many workers.
class PieceBatch {
 public:
  /// No later batch has a position before this one.
  InputPlace settled;

  /// Adds a piece, whose slices follow.
  void add(const Piece& piece);
  void add_slice(const std::shared_ptr<const SequenceBlock>& block, std::size_t offset, Interval interval);
  /// Comes after the last piece, and before any is read.
  void seal();
  /// Lets go of the blocks. Nothing can be copied after it.
  void drop_sequence();

  std::span<const Piece> pieces() const { return pieces_; }
  /// Whether it is one piece of a long region.
  bool is_part() const { return !pieces_.empty() && !pieces_.front().is_whole(); }

  /// Calls take(words, from, count) for each part of `wanted`, which lies in the context of piece number
  /// `piece`.
  template <typename Take>
  void visit(std::size_t piece, Interval wanted, const Take& take) const {
    for (std::size_t i = first_slices_[piece]; i < first_slices_[piece + 1]; ++i) {
      const Slice& slice = slices_[i];
      const std::uint64_t start = std::max(wanted.start, slice.interval.start);
      const std::uint64_t end = std::min(wanted.end, slice.interval.end);
      if (start < end)
        take(slice.block->sequence.words(), slice.offset + (start - slice.interval.start), end - start);
    }
  }
  /// Copies those positions to the start of `words`.
  void copy(std::size_t piece, Interval wanted, std::span<Word> words) const;
  /// The same, into a buffer that grows as needed.
  std::span<const Word> read(std::size_t piece, Interval wanted, std::vector<Word>& buffer) const;

 private:
  std::vector<Piece> pieces_;
  std::string names_;
  std::vector<std::size_t> first_slices_;  ///< of each piece, and one past the last once it is sealed
  std::vector<Slice> slices_;
  std::vector<std::shared_ptr<const SequenceBlock>> blocks_;
};

}  // namespace dnaperiod
