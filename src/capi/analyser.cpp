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

Analyser::Analyser(Settings settings) : settings_(std::move(settings)) {
  if (settings_.backend == BackendChoice::kCuda) large_run(0).pipeline.finish();
}

std::unique_ptr<dnaperiod_results> Analyser::run(MemorySource& source,
                                                 const std::function<void(double)>& report) {
  const bool small = is_small(source);
  try {
    Run& run = small ? small_run() : large_run(source.expected_positions());
    run.report = [&, before = run.pipeline.progress().positions](const Progress& done) {
      report(share(done.positions - before + 1, source.expected_positions() + 1));
    };
    run.pipeline.read(source);
    run.pipeline.finish();
    std::unique_ptr<dnaperiod_results> results = run.collector.take();
    results->backend = run.gpu.description();
    return results;
  } catch (...) {
    // A pipeline that has thrown can only be destroyed.
    (small ? small_ : large_).reset();
    throw;
  }
}

bool Analyser::is_small(const MemorySource& source) const {
  const RegionLayout& layout = settings_.layout;
  const std::uint64_t depth = layout.window == 0 ? 1 : ceil_div(layout.window, layout.step);
  return settings_.backend != BackendChoice::kCuda &&
         source.expected_positions() + kSequenceCost * source.records() <= kSmallCall / depth;
}

Analyser::Run& Analyser::small_run() {
  return small_ ? *small_ : small_.emplace(settings_, BackendChoice::kCpu, 1, 0);
}

Analyser::Run& Analyser::large_run(std::uint64_t expected_positions) {
  if (large_) return *large_;
  const unsigned threads = settings_.threads == 0 ? usable_processors() : settings_.threads;
  // `auto` weighs the first call as a whole, and after it all that has come so far.
  return large_.emplace(settings_, settings_.backend, threads, expected_positions);
}

}  // namespace dnaperiod::api
