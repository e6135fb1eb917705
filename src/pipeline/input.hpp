// The sequence of a run, wherever it comes from.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "pipeline/pipeline.hpp"

namespace dnaperiod {

class Input {
 public:
  /// Gets the share that is done, which is negative if there is no telling, and what that amounts to.
  using Report = std::function<void(double, const Progress&)>;

  virtual ~Input() = default;

  /// One for each source.
  virtual std::vector<std::string> paths() const = 0;
  /// A guess; 0 if there is no telling.
  virtual std::uint64_t expected_positions() const = 0;
  /// All records of the first source.
  virtual std::unique_ptr<SequenceSource> open_first(unsigned threads, const WarningHandler& warn) const = 0;

  struct Reading {
    std::uint64_t window = 0;
    std::uint64_t step = 0;
    bool joins_overlaps = false;  ///< of its regions
    WarningHandler warn{};
    Report report{};
  };

  /// Runs all of it through the feature, and returns how much that was. Throws Error.
  virtual Progress run(Feature& feature, GpuPolicy& gpu, const Reading& reading) const = 0;
};

}  // namespace dnaperiod
