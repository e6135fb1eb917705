#pragma once

#include <cstdint>
#include <span>

#include "counts/backend.hpp"
#include "counts/cpu/histogram.hpp"
#include "simd/planes.hpp"
#include "simd/scratch.hpp"

namespace dnaperiod::cpu {

/// Runs the kernels on the calling thread, with the instruction set that is in use.
class CpuBackend final : public Backend {
 public:
  std::span<Word> stage(const Batch& batch) override;
  BatchCounts run(const Batch& batch) override;

 private:
  std::span<Word> staged_;
  Planes planes_;
  HistogramScratch histogram_;
  Scratch<std::uint8_t> picks_;
  Scratch<Word> words_;
  Scratch<std::uint32_t> matches_;
  Scratch<TileMatch> tiles_;
  Scratch<Summary> summaries_;
};

}  // namespace dnaperiod::cpu
