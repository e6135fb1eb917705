#include "capi/analyser.hpp"

#include <utility>

#include "pipeline/processors.hpp"

namespace dnaperiod::api {
namespace {

/// A call of this many positions is less than one batch, which no second thread could share, and takes a few
/// milliseconds at most at the default reach.
constexpr std::uint64_t kSmallCall = 1 << 17;

/// What a sequence costs beyond its letters, in positions: a full batch of empty ones is not small.
constexpr std::uint64_t kSequenceCost = 512;

}  // namespace

Analyser::Analyser(const dnaperiod_options& options) : settings_(options) {
  if (settings_.engine.backend == BackendChoice::kCuda) large_engine(0).finish();
}

std::unique_ptr<dnaperiod_results> Analyser::run(MemorySource& source) {
  const bool small = is_small(source);
  try {
    Engine& engine = small ? small_engine() : large_engine(source.expected_positions());
    engine.read(source);
    engine.finish();
    auto results = std::make_unique<dnaperiod_results>();
    results->backend = engine.backend_description();
    results->rows = std::exchange(rows_, {});
    results->rows.link_tiles();
    return results;
  } catch (...) {
    // An engine that has thrown can only be destroyed.
    (small ? small_ : large_).reset();
    rows_ = {};
    throw;
  }
}

bool Analyser::is_small(const MemorySource& source) const {
  const RegionLayout& layout = settings_.engine.layout;
  const std::uint64_t depth = layout.window == 0 ? 1 : ceil_div(layout.window, layout.step);
  return settings_.engine.backend != BackendChoice::kCuda &&
         source.expected_positions() + kSequenceCost * source.records() <= kSmallCall / depth;
}

Engine& Analyser::small_engine() {
  if (small_) return *small_;
  EngineOptions options = settings_.engine;
  options.backend = BackendChoice::kCpu;
  options.threads = 1;
  return small_.emplace(options, handlers());
}

Engine& Analyser::large_engine(std::uint64_t expected_positions) {
  if (large_) return *large_;
  EngineOptions options = settings_.engine;
  if (options.threads == 0) options.threads = usable_processors();
  // `auto` weighs the first call as a whole, and after it all that has come so far.
  options.expected_positions = expected_positions;
  return large_.emplace(options, handlers());
}

HandlerFactory Analyser::handlers() {
  return [this] { return make_row_handler(settings_, rows_); };
}

}  // namespace dnaperiod::api
