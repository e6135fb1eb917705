// The commands. Each lies in a file of its own, returns when it is done, and throws when it fails.
#pragma once

#include <array>
#include <string_view>

#include "cli/command_line.hpp"
#include "cli/console.hpp"

namespace dnaperiod::cli {

void run_periods(Arguments arguments, Console& console);
void run_histogram(Arguments arguments, Console& console);
void run_info(Arguments arguments, Console& console);

struct Command {
  std::string_view name;
  std::string_view summary;
  void (*run)(Arguments, Console&);
};

/// The first is the one that runs if none is named.
inline constexpr std::array kCommands = {
    Command{"periods", "The period and repeat statistics of each record or region (the default)",
            run_periods},
    Command{"histogram", "The counts behind each call", run_histogram},
    Command{"info", "Version, back ends, instruction set, GPU and threads", run_info},
};

}  // namespace dnaperiod::cli
