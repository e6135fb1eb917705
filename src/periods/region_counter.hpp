// The feature behind `periods`, `histogram`, the report and the C API: each region's counts, whole.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "counts/kernel_runner.hpp"
#include "periods/period_caller.hpp"

namespace dnaperiod {

/// All that the kernels have counted for a region.
struct RegionCounts {
  LagCounts lags;
  RepeatTiles tiles;
  Summary summary{};
  /// Stands in for `lags` in most short regions, if the settings want a screen.
  std::optional<GaplessCounts> gapless;
};

/// Its users derive from it and from RegionJob, and say what becomes of the counts.
class RegionCounter : public Feature {
 public:
  /// `bytes_per_lag` is the memory that a region's result takes for each lag, where it keeps the histogram.
  RegionCounter(GpuPolicy& gpu, const KernelSettings& settings, std::size_t bytes_per_lag = 0,
                GpuBackends gpu_backends = {});

  /// Calling a satellite takes many times as long as calling other DNA.
  Needs needs() const override {
    return {.context = context_for(runner_.settings()),
            .jobs_per_thread = runner_.settings().wants_screen ? 16U : 4U};
  }
  void plan(const cuda::Device* gpu) override { limits_ = runner_.limits(gpu); }
  std::uint64_t piece_length(std::string_view /*name*/, std::uint64_t /*region_length*/) const override {
    return limits_.positions;
  }
  Cost cost(const Piece& piece) const override;

 private:
  friend class RegionJob;

  /// Histograms add up in any order, so workers add them, and no batch waits with a histogram.
  struct LongRegion {
    std::mutex mutex;
    RegionCounts counts;
  };

  KernelRunner runner_;
  std::size_t bytes_per_lag_;
  BatchLimits limits_{};
  std::shared_ptr<LongRegion> long_region_;  ///< the one in hand
};

class RegionJob : public Job {
 public:
  RegionJob(RegionCounter& counter, const PieceBatch& batch);

  void compute(const PieceBatch& batch) override;
  std::size_t join(const PieceBatch& batch) override;
  void complete(const PieceBatch& batch) override;

 protected:
  /// Gets each piece's tile profile, on a worker.
  virtual void take_tiles(std::span<const TileMatch> /*tiles*/) {}
  /// Gets each region that ends in this batch, with its last piece, on a worker.
  virtual void take_region(const Piece& last, const RegionCounts& counts, PeriodCaller& caller) = 0;

 private:
  KernelRunner& runner_;
  std::shared_ptr<RegionCounter::LongRegion> long_region_;  ///< null for a batch of whole regions
  Summary part_{};
  RepeatTiles part_tiles_;
};

}  // namespace dnaperiod
