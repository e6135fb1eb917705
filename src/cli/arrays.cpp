#include "cli/commands.hpp"

namespace dnaperiod::cli {

void run_arrays(Arguments /*arguments*/, Console& /*console*/) { throw UsageError("arrays is not implemented"); }

}  // namespace dnaperiod::cli
