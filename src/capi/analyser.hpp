#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "capi/memory_source.hpp"
#include "capi/results.hpp"
#include "pipeline/pipeline.hpp"

namespace dnaperiod::api {

/// Runs call after call with one set of options. Its pipelines live on between the calls, and so do their
/// threads, buffers and streams.
class Analyser {
 public:
  /// Throws cuda::Unavailable if CUDA is demanded and does not start.
  explicit Analyser(Settings settings);

  /// `report` gets the share that is done.
  std::unique_ptr<dnaperiod_results> run(MemorySource& source, const std::function<void(double)>& report);

 private:
  struct Run {
    Run(const Settings& settings, BackendChoice backend, unsigned threads, std::uint64_t expected_positions)
        : gpu(backend, threads),
          collector(gpu, settings),
          pipeline({.layout = settings.layout,
                    .expected_positions = expected_positions,
                    .report = [this](const Progress& done, const Progress& /*read*/) { report(done); }},
                   gpu, collector) {}

    std::function<void(const Progress&)> report;  ///< that of the call in hand
    GpuPolicy gpu;
    RowCollector collector;
    Pipeline pipeline;
  };

  bool is_small(const MemorySource& source) const;
  Run& small_run();
  Run& large_run(std::uint64_t expected_positions);

  Settings settings_;
  std::optional<Run> small_;  ///< works on the calling thread, and never on the GPU
  std::optional<Run> large_;
};

}  // namespace dnaperiod::api
