#include "cli/commands.hpp"

namespace dnaperiod::cli {

void run_profile(Arguments /*arguments*/, Console& /*console*/) { throw UsageError("profile is not implemented"); }

}  // namespace dnaperiod::cli
