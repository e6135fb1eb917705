#include "cli/commands.hpp"

namespace dnaperiod::cli {

void run_spectrum(Arguments /*arguments*/, Console& /*console*/) { throw UsageError("spectrum is not implemented"); }

}  // namespace dnaperiod::cli
