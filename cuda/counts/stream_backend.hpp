#pragma once

#include <cstddef>
#include <span>

#include "cuda/counts/kernels.hpp"
#include "cuda/resources.hpp"

namespace dnaperiod::cuda {

/// Runs batches on one stream. A batch lies in one buffer, inputs first, so it takes one copy each way.
class StreamBackend final : public Backend {
 public:
  explicit StreamBackend(Kernels kernels, bool is_urgent = false);

  std::span<Word> stage(const Batch& batch) override;
  BatchCounts run(const Batch& batch) override;

  /// The staged batch as the kernels see it. Once it has run, benchmarks can launch them on it again.
  const DeviceBatch& device_batch() const { return device_batch_; }

 private:
  /// Where each array starts in the buffer.
  struct Layout {
    std::size_t segments, histogram_items, profile_items, words, matches, tiles, summaries, screens, end;
  };

  Items list_items(const Batch& batch, std::size_t offset, std::uint32_t (*items_of)(const Segment&)) const;

  Kernels kernels_;
  Stream stream_;
  /// A thread that waits for it sleeps, and leaves its core to the readers.
  Event done_ = make_event(cudaEventBlockingSync | cudaEventDisableTiming);
  MirroredBuffer buffer_;
  Layout layout_{};
  DeviceBatch device_batch_{};
};

}  // namespace dnaperiod::cuda
