// The pipeline of `dnaperiod arrays`. Workers search pieces; the owning thread joins their spans in order;
// workers describe the spans that are complete; the owning thread delivers the arrays in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "arrays/found_array.hpp"
#include "arrays/span_collector.hpp"
#include "pipeline/engine.hpp"

namespace dnaperiod {

/// Takes the next arrays. No later one starts before `settled`.
using ArraySink = std::function<void(std::span<const FoundArray>, InputPlace settled)>;

/// All methods, and the sink, run on the thread that owns it. After an exception it can only be destroyed.
class ArrayEngine {
 public:
  /// The options' kernels and piece length are not used: `settings` fix those.
  ArrayEngine(EngineOptions options, const ArraySettings& settings, ArraySink sink);

  /// Has each block shown to `take` before any of its arrays are delivered.
  void show_blocks_to(std::function<void(std::shared_ptr<const SequenceBlock>)> take) {
    take_block_ = std::move(take);
  }

  /// Reads a source to its end. Its last arrays may be delivered later.
  void read(SequenceSource& source);

  /// Delivers all that is outstanding.
  void finish();

  const Progress& progress() const { return read_; }
  std::string backend_description() const { return backends_.gpu().description(); }

 private:
  struct Job;

  void add(const Piece& piece);
  void submit();

  // The four steps of a job.
  void search(Job& job);
  void collect(Job& job);
  void describe(Job& job) const;
  void deliver(Job& job);

  EngineOptions options_;
  ArraySettings settings_;
  ArraySink sink_;
  std::function<void(std::shared_ptr<const SequenceBlock>)> take_block_;
  arrays::SearchGrid grid_;
  Backends backends_;
  RegionCutter cutter_;
  std::shared_ptr<Job> job_;  ///< the one being filled
  std::size_t input_ = 0;
  std::uint64_t regions_ = 0;
  Progress read_;
  InputPlace arrived_;
  std::uint64_t submitted_positions_ = 0;  ///< how much had been read at the last submit()
  double comparisons_ = 0;

  arrays::SpanCollector collector_;
  std::optional<InputPlace> held_;  ///< where the collector's sequence starts, if its region is unfinished

  std::uint64_t delivered_region_ = 0;
  std::uint64_t delivered_end_ = 0;
  OrderedPool pool_;  ///< last, so that its workers end before what they use
};

}  // namespace dnaperiod
