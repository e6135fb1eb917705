// The feature behind `arrays` and the report's arrays. Workers find the seeds of pieces; the pieces are
// joined in order and cut into chunks; workers describe the chunks; the arrays are delivered in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "arrays/describer.hpp"
#include "pipeline/feature.hpp"

namespace dnaperiod {

/// An array as it is delivered, with its coordinates on the record.
struct FoundArray {
  std::size_t piece;  ///< the number in its batch of a piece of its region
  TandemArray array;
  const arrays::Chunk* chunk;  ///< its sequence, which lives as long as the job

  /// Its first positions, `most` at most.
  PackedSequence sequence(const PieceBatch& batch, std::uint64_t most) const;
};

/// Its users derive from ArrayJob, or hold one, and read the arrays once it has delivered them.
class ArrayFinder : public Feature {
 public:
  ArrayFinder(GpuPolicy& gpu, const ArraySettings& settings);

  Needs needs() const override;
  std::uint64_t piece_length(std::string_view /*name*/, std::uint64_t /*region_length*/) const override;
  Cost cost(const Piece& piece) const override;
  std::unique_ptr<Job> make_job(const PieceBatch& batch) override;

  /// The repeats so far that only ArraySettings::min_length has left out.
  std::uint64_t too_short() const { return too_short_; }

 private:
  friend class ArrayJob;

  ArraySettings settings_;
  GpuPolicy& gpu_;
  arrays::ChunkCutter cutter_;
  std::optional<InputPlace> held_;  ///< where the cutter's sequence starts, if its region is unfinished
  std::uint64_t too_short_ = 0;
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
    PackedSequence sequence;
    arrays::PieceChains chains;
    std::vector<arrays::Chunk> chunks;
  };

  ArrayFinder& finder_;
  std::vector<Searched> searched_;
  std::vector<FoundArray> found_;
  std::uint64_t too_short_ = 0;
  InputPlace settled_;
};

}  // namespace dnaperiod
