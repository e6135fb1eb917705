// The pipeline: sources in, regions' counts out to handlers, results delivered in input order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "counts/backend.hpp"
#include "pipeline/backends.hpp"
#include "pipeline/ordered_pool.hpp"
#include "pipeline/region_cutter.hpp"
#include "pipeline/region_handler.hpp"
#include "pipeline/work.hpp"
#include "sequence/sequence_source.hpp"

namespace dnaperiod {

/// How far into the input a run is.
struct Progress {
  std::uint64_t records = 0;
  std::uint64_t positions = 0;

  /// What part of `expected` positions it is: over 0, and 1 once it has passed them.
  double share_of(std::uint64_t expected) const {
    return static_cast<double>(positions + 1) / static_cast<double>(std::max(expected, positions) + 1);
  }
};

struct EngineOptions {
  KernelSettings kernels;
  RegionLayout layout;
  BackendChoice backend = BackendChoice::kAuto;
  unsigned threads = 1;
  /// A guess at the positions of all sources together, for `auto`; 0 if there is no telling.
  std::uint64_t expected_positions = 0;
  /// The memory that a handler's result takes for each lag of a region, where it keeps the histogram.
  std::size_t result_bytes_per_lag = 0;
  /// If not 0, the longest piece, in place of the size that suits the back end. A multiple of 64.
  std::uint64_t piece_length = 0;
  /// May be empty. It is called from any thread.
  WarningHandler warn;
  /// May be empty. It is called on the engine's own thread, with the input whose results have been delivered.
  std::function<void(const Progress&)> report;
  GpuAccess gpu;
};

/// All methods, and all deliveries, run on the thread that owns it. After an exception it can only be
/// destroyed.
class Engine {
 public:
  Engine(EngineOptions options, HandlerFactory make_handler);

  /// Reads a source to its end. Its last results may be delivered later, so that small files run side by
  /// side.
  void read(SequenceSource& source);

  /// Delivers all that is outstanding.
  void finish();

  const Progress& progress() const { return read_; }
  std::string backend_description() const { return backends_.gpu().description(); }

 private:
  void add(const Piece& piece);
  void submit();
  void make_plan();

  EngineOptions options_;
  HandlerFactory make_handler_;
  Backends backends_;
  RegionCutter cutter_;
  BatchPlan plan_{};
  std::shared_ptr<Work> work_;
  std::shared_ptr<LongRegion> long_region_;
  std::size_t result_bytes_ = 0;  ///< of the work being filled
  std::size_t input_ = 0;
  Progress read_;
  double comparisons_ = 0;
  OrderedPool pool_;  ///< last, so that its workers end before what they use
};

}  // namespace dnaperiod
