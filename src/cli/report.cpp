#include "cli/commands.hpp"

namespace dnaperiod::cli {

void run_report(Arguments /*arguments*/, Console& /*console*/) { throw UsageError("report is not implemented"); }

}  // namespace dnaperiod::cli
