// The commands. Each lies in a file of its own, returns when it is done, and throws when it fails.
#pragma once

#include <array>
#include <string_view>

#include "cli/command_line.hpp"
#include "cli/console.hpp"

namespace dnaperiod::cli {

void run_periods(Arguments arguments, Console& console);
void run_histogram(Arguments arguments, Console& console);
void run_arrays(Arguments arguments, Console& console);
void run_monomers(Arguments arguments, Console& console);
void run_units(Arguments arguments, Console& console);
void run_annotate(Arguments arguments, Console& console);
void run_loci(Arguments arguments, Console& console);
void run_trf(Arguments arguments, Console& console);
void run_profile(Arguments arguments, Console& console);
void run_series(Arguments arguments, Console& console);
void run_spectrum(Arguments arguments, Console& console);
void run_report(Arguments arguments, Console& console);
void run_info(Arguments arguments, Console& console);

/// Whether they are a file and seven numbers.
bool are_trf_arguments(Arguments arguments);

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
    Command{"arrays", "Where the tandem arrays are, and what their unit is", run_arrays},
    Command{"monomers", "Each copy of an array's monomer, with its class", run_monomers},
    Command{"units", "Each higher-order unit of an array, with its variant", run_units},
    Command{"annotate", "An assembly's satellite families, telomeres and likely centromeres", run_annotate},
    Command{"loci", "The length and motif of a repeat in each aligned read", run_loci},
    Command{"trf", "The arguments and files of Tandem Repeats Finder", run_trf},
    Command{"profile", "Each window's nearest neighbour: the matrix profile of DNA", run_profile},
    Command{"series", "The matrix profile of a numeric track", run_series},
    Command{"spectrum", "Weak, fractional periods: the codon and helical signals", run_spectrum},
    Command{"report", "One HTML page of figures", run_report},
    Command{"info", "Version, back ends, instruction set, GPU and threads", run_info},
};

}  // namespace dnaperiod::cli
