#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/piece.hpp"
#include "sequence/error.hpp"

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
  RegionError(std::size_t file, std::string name, const std::string& cause)
      : Error(cause), input(file), record(std::move(name)) {}

  std::size_t input;
  std::string record;
};

/// Cuts a stream of fragments into the pieces of regions, in output order, as soon as their sequence has
/// come. It holds only the sequence that later pieces need.
class RegionCutter {
 public:
  /// Takes a region's name and its length, as far as it is known, and gives the length of its pieces: a
  /// multiple of 64.
  using PieceLength = std::function<std::uint64_t(std::string_view, std::uint64_t)>;

  RegionCutter(RegionLayout layout, Context context) : layout_(std::move(layout)), context_(context) {}

  /// Takes the next fragment. next() must have run dry since the one before.
  void add(std::size_t input, const std::shared_ptr<const SequenceBlock>& block, const Fragment& fragment);

  /// The next piece, if it is all there. Throws RegionError.
  std::optional<Piece> next(const PieceLength& piece_length);

  /// Adds the piece that next() gave last to a batch. Returns the memory that no earlier batch was holding.
  std::size_t hand_over(const Piece& piece, PieceBatch& batch);

  /// How much of the record in hand has come.
  std::uint64_t arrived() const { return arrived_; }
  /// No piece that is still to be handed over has a position before this one.
  InputPlace settled() const { return {record_, held_.empty() ? arrived_ : held_.front().interval.start}; }

 private:
  /// A fragment that later pieces need.
  struct Held {
    std::shared_ptr<const SequenceBlock> block;
    std::uint64_t block_number;
    std::size_t offset;
    Interval interval;
  };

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
  void drop_passed_fragments();

  RegionLayout layout_;
  Context context_;
  std::uint64_t blocks_ = 0;
  std::uint64_t handed_blocks_ = 0;  ///< the number of the last block that a batch has got

  std::size_t input_ = 0;
  std::uint64_t record_ = 0;
  std::string name_;
  std::uint64_t arrived_ = 0;  ///< the record is at least this long
  bool closed_ = false;        ///< it is exactly that long
  std::deque<Held> held_;
  std::vector<Cursor> heap_;
  std::optional<Cursor> current_;
  std::uint64_t next_start_ = 0;  ///< of the current region's next piece
};

}  // namespace dnaperiod
