#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "counts/backend.hpp"
#include "pipeline/backends.hpp"
#include "pipeline/long_region.hpp"
#include "pipeline/region_cutter.hpp"
#include "pipeline/region_handler.hpp"

namespace dnaperiod {

/// A batch on its way to a worker: its pieces, and a hold on the blocks that their sequence lies in.
/// Filling it copies no sequence, so the one thread that does so keeps up with many workers.
class Work {
 public:
  explicit Work(const KernelSettings& settings) : batch_(settings) {}

  /// The piece is the one that `cutter` gave last. `whole` is null unless the piece is only part of its
  /// region.
  void add(std::size_t input, const Piece& piece, const RegionCutter& cutter,
           std::shared_ptr<LongRegion> whole);

  const Batch& batch() const { return batch_; }
  std::uint64_t own_positions() const { return own_positions_; }

  /// About the memory that it holds, with that of a table row for each piece.
  std::size_t bytes() const { return bytes_; }

  /// Runs the kernels, and hands the regions that it completes to handlers.
  Delivery run(Backends& backends, bool on_gpu, const HandlerFactory& make_handler) const;

 private:
  struct Entry {
    std::size_t input;
    std::size_t name_offset;
    std::size_t name_length;
    std::uint64_t region_start;
    Interval own;
    bool is_last;
    std::shared_ptr<LongRegion> whole;
  };

  /// Positions to copy from a block to the batch's words.
  struct Copy {
    const SequenceBlock* block;
    std::size_t from;
    std::size_t count;
    std::size_t to;
  };

  Batch batch_;
  std::vector<Entry> entries_;
  std::string names_;
  std::vector<Copy> copies_;
  std::vector<std::shared_ptr<const SequenceBlock>> blocks_;
  std::uint64_t own_positions_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace dnaperiod
