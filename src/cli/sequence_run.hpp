#pragma once

#include <cstdint>
#include <string>

#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "io/read/file_input.hpp"

namespace dnaperiod::cli {

/// One pass over the sequence files and regions of a command line.
class SequenceRun {
 public:
  /// Checks the files and reads the regions, so it comes before any output is opened. Throws Error.
  SequenceRun(const CommonOptions& options, Console& console);

  GpuPolicy& gpu() { return gpu_; }
  const RegionSelection& selection() const { return input_.selection(); }
  /// How the inputs will be read.
  ReaderOptions& reading() { return input_.options; }

  /// Runs all input through the feature, and checks that all regions were found. Throws Error.
  void run(Feature& feature, bool joins_overlaps = false);

  const Progress& read() const { return read_; }

  /// Prints the closing line, which says what was searched.
  void close(const std::string& searched) const;
  void close(std::uint64_t max_period) const { close("periods up to " + std::to_string(max_period)); }

 private:
  const CommonOptions& options_;
  Console& console_;
  FileInput input_;
  GpuPolicy gpu_;
  Progress read_;
};

}  // namespace dnaperiod::cli
