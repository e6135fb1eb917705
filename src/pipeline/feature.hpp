// What a feature gives the pipeline: how it wants its pieces, what it computes for them, and how they join.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "pipeline/gpu_policy.hpp"
#include "pipeline/ordered_pool.hpp"
#include "pipeline/piece.hpp"

namespace dnaperiod {

/// Work for a worker, with the memory that it holds. What it returns runs in input order.
struct Sequel {
  std::function<Delivery()> work;
  std::size_t bytes = 0;
};

/// A feature's work on one batch, and its results. The steps run in this order.
class Job {
 public:
  virtual ~Job() = default;

  /// On a worker. Only this step can read the sequence.
  virtual void compute(const PieceBatch& batch) = 0;
  /// In input order, on the pipeline's own thread. If that leaves work for complete(), it returns the memory
  /// that the job has taken on; otherwise 0.
  virtual std::size_t join(const PieceBatch& /*batch*/) { return 0; }
  /// After a join() that leaves work: whether hand_off() comes next.
  virtual bool hands_off() const { return false; }
  /// On a worker: starts slow kernels, and does not wait for them. Their results are left for complete(),
  /// which is put off until much more of the input has been read.
  virtual void hand_off() {}
  /// On a worker: what needs several pieces, and would hold up the pipeline's own thread.
  virtual void complete(const PieceBatch& /*batch*/) {}
  /// In input order, on the pipeline's own thread.
  virtual void deliver(const PieceBatch& batch) = 0;
  /// After deliver(): what needs the results of earlier batches too, if anything. It outlives the job.
  virtual Sequel sequel() { return {}; }
};

/// What stays the same for all of a run.
struct Needs {
  Context context;
  /// Enough that one slow job stalls nobody.
  std::size_t jobs_per_thread = 4;
  /// Whether time can grow with the square of a length, so that the user should hear of a long run.
  bool may_take_long = false;
  /// Whether a GPU takes longer than the reader, so that reading far ahead while it starts gains nothing.
  bool has_slow_kernels = false;
};

/// What one piece asks for.
struct Cost {
  double load;        ///< its share of a full batch
  std::size_t bytes;  ///< of its results
  Seconds seconds;
};

/// The load of `amount` in a batch that is full at `limit`.
constexpr double share(std::uint64_t amount, std::uint64_t limit) {
  return static_cast<double>(amount) / static_cast<double>(limit);
}

/// All methods but help() run on the pipeline's own thread.
class Feature {
 public:
  virtual ~Feature() = default;

  virtual Needs needs() const = 0;
  /// Sizes the next batch for that GPU, or for the CPU if it is null.
  virtual void plan(const cuda::Device* /*gpu*/) {}
  /// The longest piece of a region, which may yet end sooner: a multiple of 64.
  virtual std::uint64_t piece_length(std::string_view name, std::uint64_t region_length) const = 0;
  virtual Cost cost(const Piece& piece) const = 0;
  /// Batches come in input order.
  virtual std::unique_ptr<Job> make_job(const PieceBatch& batch) = 0;

  /// Once every job so far has been delivered, while the last sequels may still be at work.
  virtual void conclude() {}

  /// On an idle worker: does a little of what its jobs have handed off. False if nothing is left.
  virtual bool help() { return false; }

  /// Sees each block before any piece of it. A feature that keeps the block until it is settled says so, and
  /// then gets batches, if only empty ones, as the input goes by.
  virtual bool keep(const std::shared_ptr<const SequenceBlock>& /*block*/) { return false; }
};

}  // namespace dnaperiod
