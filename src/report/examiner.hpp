// The report's work on the engine's workers.
#pragma once

#include "pipeline/engine.hpp"
#include "report/collector.hpp"

namespace dnaperiod::report {

/// `options` with the kernels and the pieces that the collector's report needs.
EngineOptions prepared(EngineOptions options, const Collector& collector);

/// Handlers that deliver their findings to the collector.
HandlerFactory examiners(Collector& collector);

}  // namespace dnaperiod::report
