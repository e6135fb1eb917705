// The one scheduler: records in, regions cut into pieces, a feature's jobs on workers, results out in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>

#include "pipeline/feature.hpp"
#include "pipeline/ordered_pool.hpp"
#include "pipeline/region_cutter.hpp"

namespace dnaperiod {

/// How far into the input a run is.
struct Progress {
  std::uint64_t records = 0;
  std::uint64_t positions = 0;
};

struct PipelineOptions {
  RegionLayout layout{};
  /// A guess at the positions that are wanted of all sources together, for `auto`; 0 if there is no telling.
  std::uint64_t expected_positions = 0;
  /// If not 0, the longest piece, in place of the feature's own. A multiple of 64.
  std::uint64_t piece_length = 0;
  /// May be empty. It gets the input whose results have been delivered, and all that has been read.
  std::function<void(const Progress&, const Progress&)> report{};
};

/// It serves one thread, on which the feature's joins and deliveries also run. After an exception it can only
/// be destroyed.
class Pipeline {
 public:
  /// The policy and the feature must outlive it.
  Pipeline(PipelineOptions options, GpuPolicy& gpu, Feature& feature);

  /// Reads a source to its end. Its last results may come later, so that small files run side by side.
  void read(SequenceSource& source);
  /// Waits until the layout has seen every record that was read.
  void cut_all();
  /// Delivers all that is outstanding. More can be read after it.
  void finish();

  const Progress& progress() const { return cut_; }

 private:
  struct Task {
    PieceBatch batch;
    double load = 0;
    std::size_t bytes = 0;
    std::size_t kept_bytes = 0;
    Progress progress;
    std::unique_ptr<Job> job;
    bool is_complete = false;
  };

  struct HandedOff {
    std::shared_ptr<Task> task;
    std::size_t bytes;
    std::size_t joined_bytes;  ///< up to it
  };

  struct Unread {
    std::size_t input;
    std::shared_ptr<const SequenceBlock> block;
  };

  bool cut();
  void take_fragment();
  void add(const Piece& piece);
  void forecast(const Piece& latest);
  void submit();
  void join(const std::shared_ptr<Task>& task);
  void hand_off(const std::shared_ptr<Task>& task, std::size_t bytes);
  void complete_handed_off(std::size_t after_bytes);
  void complete(const std::shared_ptr<Task>& task, std::size_t bytes);
  void deliver(Task& complete);

  PipelineOptions options_;
  GpuPolicy& gpu_;
  Feature& feature_;
  Needs needs_;

  std::size_t inputs_ = 0;
  std::deque<Unread> unread_;  ///< blocks pile up here while the GPU starts
  std::size_t unread_bytes_ = 0;
  std::size_t next_fragment_ = 0;  ///< of the first of them
  std::size_t kept_bytes_ = 0;     ///< of blocks that the feature has kept since the last batch

  RegionCutter cutter_;
  Progress cut_;                 ///< what the cutter has been given
  std::uint64_t in_pieces_ = 0;  ///< own positions so far
  Seconds seconds_;              ///< and their work
  bool is_planned_ = false;
  std::shared_ptr<Task> task_;                ///< the one being filled
  std::deque<std::shared_ptr<Task>> joined_;  ///< not delivered yet
  std::size_t joined_bytes_ = 0;              ///< what all tasks so far have held
  std::deque<HandedOff> handed_off_;
  OrderedPool pool_;  ///< last, so that its workers end before what they use
};

}  // namespace dnaperiod
