#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "counts/backend.hpp"
#include "sequence/error.hpp"
#include "sequence/interval.hpp"
#include "sequence/sequence_source.hpp"

namespace dnaperiod {

/// The longest window or step: far past any record, and small enough that sums of coordinates cannot wrap.
inline constexpr std::uint64_t kMaxWindowLength = kOpenEnd / 2;

/// Which regions of each record are wanted.
struct RegionLayout {
  /// The intervals on the record of that name, in any order. If this is empty, all records are wanted whole.
  std::function<std::vector<Interval>(const std::string&)> intervals;
  std::uint64_t window = 0;  ///< 0 for no windows
  std::uint64_t step = 0;    ///< 1 or more where there are windows
};

/// A wanted interval starts past the end of its record.
class RegionError : public Error {
 public:
  RegionError(std::string name, const std::string& cause) : Error(cause), record(std::move(name)) {}

  std::string record;
};

/// Consecutive positions of one record, inside one block.
struct Slice {
  std::shared_ptr<const SequenceBlock> block;
  std::size_t offset;  ///< where they start in the block's sequence
  std::size_t length;
  std::uint64_t position;  ///< where they start on the record
};

/// A whole region, or part of a long one. All coordinates are on the record.
struct Piece {
  std::string_view name;
  std::uint64_t region_start;
  Interval own;
  Interval context;  ///< as much of the region as the kernels can reach from `own`
  bool is_last;

  bool is_first() const { return own.start == region_start; }
};

/// Cuts a stream of fragments into the pieces of regions, in output order, as soon as their sequence has
/// come. It holds only the sequence that later pieces need.
class RegionCutter {
 public:
  RegionCutter(RegionLayout layout, const KernelSettings& settings)
      : layout_(std::move(layout)), settings_(settings) {}

  /// Takes the next fragment. next() must have run dry since the one before.
  void add(const std::shared_ptr<const SequenceBlock>& block, const Fragment& fragment);

  /// The next piece, of at most `max_length` own positions (a multiple of 64), if it is all there.
  /// Throws RegionError.
  std::optional<Piece> next(std::uint64_t max_length);

  /// Calls take(block, from, count, at) for each part of the context of the piece that next() gave last, in
  /// order: `count` positions from `from` in the block's sequence, which lie at `at` in the context.
  template <typename Take>
  void visit(const Piece& piece, Take take) const {
    const Interval context = piece.context;
    const auto is_passed = [&](const Slice& slice) { return slice.position + slice.length <= context.start; };
    for (auto slice = std::ranges::partition_point(slices_, is_passed);
         slice != slices_.end() && slice->position < context.end; ++slice) {
      const std::uint64_t from = std::max(context.start, slice->position);
      take(slice->block, slice->offset + (from - slice->position),
           std::min(context.end, slice->position + slice->length) - from, from - context.start);
    }
  }

  /// The sequence that is held, in order.
  const std::deque<Slice>& slices() const { return slices_; }

 private:
  /// A region to come. Until the record ends, nobody knows whether it exists or where it is cut short.
  struct Cursor {
    std::uint64_t start;
    std::uint64_t end;
    std::uint64_t interval_end;  ///< of the interval that it is a window of
    std::uint64_t needs;         ///< a later window exists only on a record longer than this
    bool opens_interval;
  };

  void open_record(const std::string& name);
  void push(std::uint64_t start, std::uint64_t interval_end, std::uint64_t needs, bool opens_interval);
  bool start_region();
  void drop_passed_slices();

  RegionLayout layout_;
  KernelSettings settings_;
  std::string name_;
  std::uint64_t arrived_ = 0;  ///< the record is at least this long
  bool closed_ = false;        ///< it is exactly that long
  std::deque<Slice> slices_;
  std::vector<Cursor> heap_;
  std::optional<Cursor> current_;
  std::uint64_t next_start_ = 0;  ///< of the current region's next piece
};

}  // namespace dnaperiod
