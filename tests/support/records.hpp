// Plain strings on their way through the pipeline.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "pipeline/pipeline.hpp"

namespace dnaperiod::testing {

using Records = std::vector<std::string>;

/// Records named by their number, in blocks of a fixed size.
class Blocks final : public SequenceSource {
 public:
  Blocks(const Records& records, std::size_t block_length) : records_(records), block_length_(block_length) {}

  std::shared_ptr<const SequenceBlock> next() override {
    if (record_ == records_.size()) return nullptr;
    auto block = std::make_shared<SequenceBlock>();
    std::string letters;
    while (record_ < records_.size() && letters.size() < block_length_) {
      const std::string part = records_[record_].substr(position_, block_length_ - letters.size());
      // As with a real reader, a record that ends with its block is closed only by the next one.
      const bool closes = letters.size() + part.size() < block_length_;
      block->fragments.push_back(
          {letters.size(), part.size(), position_, position_ == 0, closes, std::to_string(record_)});
      letters += part;
      position_ = closes ? 0 : position_ + part.size();
      record_ += static_cast<std::size_t>(closes);
    }
    block->sequence = PackedSequence(letters);
    most_alive =
        std::max(most_alive, std::ranges::count_if(given_, [](const auto& held) { return !held.expired(); }));
    given_.push_back(block);
    return block;
  }

  std::uint64_t expected_positions() const override { return 0; }
  double progress() const override { return -1; }

  std::ptrdiff_t most_alive = 0;

 private:
  const Records& records_;
  std::size_t block_length_;
  std::size_t record_ = 0;
  std::size_t position_ = 0;
  std::vector<std::weak_ptr<const SequenceBlock>> given_;
};

/// Runs all records through a feature.
inline void run_records(const Records& records, GpuPolicy& gpu, Feature& feature,
                        PipelineOptions options = {}) {
  Pipeline pipeline(std::move(options), gpu, feature);
  Blocks source(records, 777);
  pipeline.read(source);
  pipeline.finish();
}

}  // namespace dnaperiod::testing
