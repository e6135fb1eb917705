#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dnaperiod::cpu {

/// The instruction sets that both this build and this processor have, best first. "scalar" is always there.
std::vector<std::string> instruction_sets();

/// Makes all vector code in the process use that one. No other thread may be running such code.
/// Throws Error if it is not among instruction_sets().
void use_instruction_set(std::string_view name);

/// The instruction set that the kernels run on.
std::string instruction_set_in_use();

/// Roughly how many positions x lags one core gets through in a second, histogram and tile profile together.
double comparisons_per_second();

}  // namespace dnaperiod::cpu
