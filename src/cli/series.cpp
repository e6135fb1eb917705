#include "cli/commands.hpp"

namespace dnaperiod::cli {

void run_series(Arguments /*arguments*/, Console& /*console*/) { throw UsageError("series is not implemented"); }

}  // namespace dnaperiod::cli
