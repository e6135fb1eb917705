// Describes the parts of some chunks, on one core or on a GPU and many cores at once.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <optional>
#include <vector>

#include "arrays/gpu_work.hpp"

namespace dnaperiod::arrays {

struct DescribedPart {
  Part part;
  Described described;
};

class PartList;

/// The lists that a GPU has started on. It is best at light parts, so idle cores take the heaviest of all
/// lists that it has not reached. The two thus share the work as their speeds allow.
class SharedParts {
 public:
  /// Any thread may call it. False if no part was left.
  bool help();
  /// Returns once the GPU has few lists ahead of it. It then has time to end each before it is needed.
  void catch_up();

 private:
  friend class PartList;

  bool help(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;  ///< also for what the lists have claimed
  std::condition_variable helped_;
  std::vector<PartList*> lists_;
};

class PartList {
 public:
  PartList(const ArraySettings& settings, SharedParts& shared) : settings_(settings), shared_(shared) {}
  ~PartList() { withdraw(); }
  PartList(const PartList&) = delete;
  PartList& operator=(const PartList&) = delete;

  /// The chunk must stay where it is.
  void add(Chunk& chunk) { cut_into_parts(chunk, parts_); }

  /// After the last chunk. The GPU must be there until finish() has returned, or the list is gone.
  void start(GpuDescriber& gpu);

  /// In order. Parts whose cut was in doubt have been joined.
  std::vector<DescribedPart> finish();

 private:
  friend class SharedParts;
  class Cpu;

  struct Entry {
    Position weight;
    std::size_t part;
  };

  bool is_with_gpu(std::size_t entry) const {
    return entry >= first_sent_ && gpu_->has_reached(entry - first_sent_);
  }
  /// Whether it has parts that nobody has taken up.
  bool is_open() const { return claimed_ < order_.size() && !is_with_gpu(order_.size() - 1); }
  Position next_urgency();
  void work(std::unique_lock<std::mutex>& lock, Cpu& cpu);
  void settle(std::size_t entry, Cpu& cpu);
  void withdraw();
  static bool join_parts(std::vector<DescribedPart>& all, Cpu& cpu);

  ArraySettings settings_;
  SharedParts& shared_;
  std::vector<Part> parts_;
  std::vector<std::optional<Described>> described_;  ///< of each part
  GpuDescriber* gpu_ = nullptr;
  std::vector<Entry> order_;  ///< those that the GPU does not have, and then its own, the heaviest first
  std::size_t first_sent_ = 0;
  std::size_t claimed_ = 0;  ///< entries, from the first on
  int at_work_ = 0;          ///< threads
};

}  // namespace dnaperiod::arrays
