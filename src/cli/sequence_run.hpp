#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/region_selection.hpp"
#include "lib/engine.hpp"

namespace dnaperiod::cli {

/// One pass over the sequence files and regions of a command line.
class SequenceRun {
 public:
  /// Checks the files and reads the regions, so it comes before any output is opened. Throws Error.
  SequenceRun(const CommonOptions& options, Console& console);

  /// The engine's options as far as the common ones set them.
  EngineOptions engine_options(const KernelSettings& kernels);

  /// Opens each input in turn and gives it to `read`, then checks that all regions were found. Throws Error.
  void read_inputs(const std::function<void(SequenceSource&)>& read);

  /// Runs all input through the engine, and delivers all results. Throws Error.
  void read_all(Engine& engine);

  /// Prints the closing line.
  void report(const Engine& engine, std::uint32_t max_period) const;

 private:
  void show(const Progress& done);

  const CommonOptions& options_;
  Console& console_;
  RegionSelection selection_;
  std::uint64_t expected_positions_ = 0;

  // The reader is ahead of the results, so the bar shows its share, scaled by how much of that is done.
  const Engine* engine_ = nullptr;
  const SequenceSource* source_ = nullptr;
  std::size_t inputs_read_ = 0;
};

}  // namespace dnaperiod::cli
