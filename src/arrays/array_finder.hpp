// The feature behind `arrays` and the report's arrays. Workers search pieces; their spans are joined in
// order; workers describe the spans that are complete; the arrays are delivered in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "arrays/span_collector.hpp"
#include "counts/kernel_runner.hpp"

namespace dnaperiod {

/// An array as it is delivered, with its coordinates on the record.
struct FoundArray {
  std::size_t piece;  ///< the number in its batch of a piece of its region
  TandemArray array;
  const arrays::Candidate* candidate;  ///< its sequence, which lives as long as the job

  /// Its first positions, `most` at most.
  PackedSequence sequence(const PieceBatch& batch, std::uint64_t most) const;
};

/// Its users derive from ArrayJob, or hold one, and read the arrays once it has delivered them.
class ArrayFinder : public Feature {
 public:
  ArrayFinder(GpuPolicy& gpu, const ArraySettings& settings);

  Needs needs() const override;
  std::uint64_t piece_length(std::string_view /*name*/, std::uint64_t /*region_length*/) const override {
    return grid_.piece;
  }
  Cost cost(const Piece& piece) const override;
  std::unique_ptr<Job> make_job(const PieceBatch& batch) override;

 private:
  friend class ArrayJob;

  ArraySettings settings_;
  arrays::SearchGrid grid_;
  KernelRunner runner_;
  arrays::SpanCollector collector_;
  std::optional<InputPlace> held_;   ///< where the collector's sequence starts, if its region is unfinished
  std::uint64_t delivered_end_ = 0;  ///< of the last array in the region that is being delivered
};

class ArrayJob : public Job {
 public:
  explicit ArrayJob(ArrayFinder& finder) : finder_(finder) {}

  void compute(const PieceBatch& batch) override;
  std::size_t join(const PieceBatch& batch) override;
  void complete(const PieceBatch& batch) override;
  void deliver(const PieceBatch& batch) override;

  /// In order, once they are delivered. A region's last arrays come with its last piece.
  std::span<const FoundArray> found() const { return found_; }
  /// No array of a later job starts before it.
  InputPlace settled() const { return settled_; }

 private:
  struct Searched {
    std::size_t piece;
    arrays::SearchedPiece result;
    std::vector<arrays::Candidate> candidates;
    std::vector<FoundArray> described;  ///< counted from the region's start
  };

  ArrayFinder& finder_;
  std::vector<Searched> searched_;
  std::vector<FoundArray> found_;
  InputPlace settled_;
};

}  // namespace dnaperiod
