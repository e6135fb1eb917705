#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "capi/memory_source.hpp"
#include "capi/results.hpp"
#include "capi/settings.hpp"
#include "pipeline/engine.hpp"

namespace dnaperiod::api {

/// Runs call after call with one set of options. Its engines live on between the calls, and so do their
/// threads, buffers and streams.
class Analyser {
 public:
  /// Throws Refusal, or cuda::Unavailable if CUDA is demanded and does not start.
  explicit Analyser(const dnaperiod_options& options);

  std::unique_ptr<dnaperiod_results> run(MemorySource& source);

 private:
  bool is_small(const MemorySource& source) const;
  Engine& small_engine();
  Engine& large_engine(std::uint64_t expected_positions);
  HandlerFactory handlers();

  Settings settings_;
  Rows rows_;
  std::optional<Engine> small_;  ///< works on the calling thread, and never on the GPU
  std::optional<Engine> large_;
};

}  // namespace dnaperiod::api
