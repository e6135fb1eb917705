// Sequence files and their regions, as the input of a run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/read/region_selection.hpp"
#include "io/read/sequence_reader.hpp"
#include "pipeline/input.hpp"

namespace dnaperiod {

class FileInput final : public Input {
 public:
  /// Throws Error if the reference cannot be used.
  FileInput(std::vector<std::string> paths, RegionSelection selection,
            const std::optional<std::string>& reference);

  std::vector<std::string> paths() const override { return paths_; }
  std::uint64_t expected_positions() const override;
  std::unique_ptr<SequenceSource> open_first(unsigned threads, const WarningHandler& warn) const override;
  Progress run(Feature& feature, GpuPolicy& gpu, const Reading& reading) const override;

  const RegionSelection& selection() const { return selection_; }
  const ReferenceFile* reference() const { return options.reference.get(); }

  /// The threads, the warnings and the wanted intervals are a run's.
  ReaderOptions options;
  /// Gets a line for each step.
  std::function<void(const std::string&)> log = [](const std::string& /*line*/) {};

 private:
  std::vector<std::string> paths_;
  RegionSelection selection_;
};

}  // namespace dnaperiod
