#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "io/read/region_selection.hpp"
#include "io/read/sequence_reader.hpp"
#include "pipeline/engine.hpp"

namespace dnaperiod::cli {

/// One pass over the sequence files and regions of a command line.
class SequenceRun {
 public:
  /// Checks the files and reads the regions, so it comes before any output is opened. Throws Error.
  SequenceRun(const CommonOptions& options, Console& console);

  /// The engine's options as far as the common ones set them.
  EngineOptions engine_options(const KernelSettings& kernels);

  RegionSelection& selection() { return selection_; }

  /// How the inputs will be read.
  ReaderOptions& reading() { return reading_; }

  /// Opens each input in turn and gives it to `read`, then checks that all regions were found. Throws Error.
  void read_inputs(const std::function<void(SequenceSource&)>& read);

  /// Runs all input through the Engine, or another pipeline with its methods, and delivers all results.
  template <typename Pipeline>
  void read_all(Pipeline& pipeline) {
    read_ = &pipeline.progress();
    read_inputs([&](SequenceSource& source) { pipeline.read(source); });
    pipeline.finish();
    console_.detail("all results are in");
  }

  /// Prints the closing line.
  template <typename Pipeline>
  void report(const Pipeline& pipeline, std::uint32_t max_period) const {
    report(pipeline.progress(), pipeline.backend_description(), max_period);
  }

 private:
  void show(const Progress& done);
  void report(const Progress& read, const std::string& backend, std::uint32_t max_period) const;

  const CommonOptions& options_;
  Console& console_;
  RegionSelection selection_;
  ReaderOptions reading_;
  std::uint64_t expected_positions_ = 0;

  // The reader is ahead of the results, so the bar shows its share, scaled by how much of that is done.
  const Progress* read_ = nullptr;
  const SequenceSource* source_ = nullptr;
  std::size_t inputs_read_ = 0;
};

}  // namespace dnaperiod::cli
