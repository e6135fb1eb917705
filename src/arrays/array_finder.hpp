// The feature behind `arrays` and the report's arrays. Workers find the seeds of pieces; the pieces are
// joined in order and cut into chunks; workers and the GPU describe the chunks' parts; the arrays are
// delivered in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "arrays/part_list.hpp"
#include "arrays/row.hpp"
#include "arrays/seeds/piece_search.hpp"
#include "pipeline/feature.hpp"
#include "pipeline/lending_pool.hpp"

namespace dnaperiod {

/// An array as it is delivered, with its coordinates on the record.
struct FoundArray {
  std::size_t piece;  ///< the number in its batch of a piece of its region
  TandemArray array;
  const arrays::Chunk* chunk;  ///< its sequence, which lives as long as the job

  /// Its first positions, `most` at most.
  PackedSequence sequence(const PieceBatch& batch, std::uint64_t most) const;
};

/// Tests put stand-ins here.
struct GpuMakers {
  std::function<std::unique_ptr<arrays::GpuSeedSearch>()> seed_search;
  std::function<std::unique_ptr<arrays::GpuDescriber>()> describer;
};

/// Its users derive from ArrayJob, or hold one, and read the arrays once it has delivered them.
class ArrayFinder : public Feature {
 public:
  ArrayFinder(GpuPolicy& gpu, const ArraySettings& settings);
  ArrayFinder(GpuPolicy& gpu, const ArraySettings& settings, GpuMakers makers);

  Needs needs() const override;
  void plan(const cuda::Device* gpu) override { is_for_gpu_ = gpu != nullptr; }
  std::uint64_t piece_length(std::string_view /*name*/, std::uint64_t /*region_length*/) const override;
  Cost cost(const Piece& piece) const override;
  std::unique_ptr<Job> make_job(const PieceBatch& batch) override;
  bool help() override { return shared_parts_.help(); }

  /// The repeats so far that only ArraySettings::min_length has left out.
  std::uint64_t too_short() const { return too_short_; }

 private:
  friend class ArrayJob;

  LendingPool<arrays::GpuSeedSearch>::Loan borrow_seed_search();

  ArraySettings settings_;
  GpuPolicy& gpu_;
  GpuMakers makers_;
  LendingPool<arrays::GpuSeedSearch> seed_searches_;
  LendingPool<arrays::GpuDescriber> describers_;
  arrays::SharedParts shared_parts_;
  bool is_for_gpu_ = false;  ///< the next batch
  arrays::ChunkCutter cutter_;
  std::optional<InputPlace> held_;  ///< where the cutter's sequence starts, if its region is unfinished
  std::uint64_t too_short_ = 0;
};

class ArrayJob : public Job {
 public:
  explicit ArrayJob(ArrayFinder& finder) : finder_(finder), parts_(finder.settings_, finder.shared_parts_) {}

  void compute(const PieceBatch& batch) override;
  std::size_t join(const PieceBatch& batch) override;
  bool hands_off() const override;
  void hand_off() override;
  void complete(const PieceBatch& batch) override;
  void deliver(const PieceBatch& batch) override;

  /// In order, once they are delivered. A region's last arrays come with its last piece.
  std::span<const FoundArray> found() const { return found_; }
  /// No array of a later job starts before it.
  InputPlace settled() const { return settled_; }

 private:
  void cut_chunks();

  ArrayFinder& finder_;
  std::vector<arrays::SearchedPiece> searched_;
  std::vector<arrays::Chunk> chunks_;
  std::vector<std::size_t> pieces_;  ///< of each chunk
  bool is_cut_ = false;
  LendingPool<arrays::GpuDescriber>::Loan describer_;
  arrays::PartList parts_;  ///< after what its helpers use
  std::vector<FoundArray> found_;
  std::uint64_t too_short_ = 0;
  InputPlace settled_;
};

}  // namespace dnaperiod
