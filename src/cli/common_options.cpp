#include "cli/common_options.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "counts/summary.hpp"
#include "io/messages.hpp"
#include "io/numbers.hpp"
#include "io/read/sequence_reader.hpp"
#include "io/write/output_file.hpp"
#include "pipeline/processors.hpp"
#include "pipeline/region_cutter.hpp"

namespace dnaperiod::cli {

void PeriodRange::declare(CommandLine& line) {
  line.length({"-p,--max-period", "LENGTH", fmt::format("Longest period to look for, up to 1M [{}]", most)},
              most, 1, kMaxPeriodLimit);
  line.length({"--min-period", "LENGTH", fmt::format("Shortest period to report [{}]", least)}, least, 1,
              kMaxPeriodLimit);
}

void PeriodRange::check() const {
  if (least > most) throw UsageError(fmt::format("--min-period {} is over --max-period {}", least, most));
}

void declare_min_identity(CommandLine& line, std::uint32_t& min_equal) {
  line.custom({"--min-identity", "FRACTION", "Identity that makes a tile a repeat tile [0.75]"},
              [&min_equal](const std::string& typed) { min_equal = equal_bases_for(parse_fraction(typed)); });
}

void declare_ranking(CommandLine& line, profile::RankingOptions& ranked) {
  line.length({"--top", "K", "List only the K best motifs and K discords of each record or region"},
              ranked.top, 1, profile::kMaxTop);
  line.flag("--quantiles", ranked.quantiles, "Give only one row of quantiles for each record or region");
}

void check_ranking(const profile::RankingOptions& ranked) {
  if (ranked.top != 0 && ranked.quantiles)
    throw UsageError("--top and --quantiles write different tables; give one of them");
}

void declare_file(CommandLine& line, const OptionText& option, std::optional<std::string>& path) {
  line.custom(option, [&path](const std::string& typed) { path = typed; });
}

void CommonOptions::declare_sequence_files(CommandLine& line) {
  line.files(files, "FILE is FASTA, FASTQ, BAM or CRAM; plain, gzip or BGZF. '-' or none is standard input.");
  declare_reference(line);
}

void CommonOptions::declare_reference(CommandLine& line, const std::string& help) {
  declare_file(line, {"--reference", "FASTA", help}, reference);
}

void CommonOptions::declare_regions(CommandLine& line) {
  line.heading("Regions");
  line.custom({"-r,--region", "NAME[:FROM-TO]", "Only this region, 1-based and inclusive; repeatable"},
              [this](const std::string& typed) { regions.push_back(parse_region(typed)); });
  line.repeatable({"-R,--regions-file", "BED", "Only these regions; seeks if a .fai lies beside the input"},
                  region_files);
}

void CommonOptions::declare_windows(CommandLine& line) {
  line.length({"-w,--window", "LENGTH", "Cut each record or region into windows"}, window, 1,
              kMaxWindowLength);
  line.length({"-s,--step", "LENGTH", "Distance between the starts of windows [the window]"}, step, 1,
              kMaxWindowLength);
}

void CommonOptions::declare_output(CommandLine& line) {
  line.heading("Output");
  line.text(
      {"-o,--output", "FILE", "Write here, whole or not at all; BGZF if it ends in .gz [standard output]"},
      table.output);
  declare_table_style(line);
}

void CommonOptions::declare_table_style(CommandLine& line) {
  line.flag("--no-header", table.no_header, "Leave out the header line");
  line.flag("--comment-header", table.comment_header, "Start the header with #, for bedtools and tabix");
  line.flag("--with-filename", table.with_filename, "Add a first column, file");
  line.flag("--raw-names", table.raw_names, "Put no apostrophe before names that start with = + - @ \"");
}

void CommonOptions::declare_running(CommandLine& line) {
  line.heading("Running");
  line.length({"-t,--threads", "N", "Threads [the processors that may be used]"}, thread_count, 1,
              kMaxThreads);
  line.choice({"--backend", "auto|cpu|cuda", "Where to compute [auto: the one that should end sooner]"},
              backend_name);
  line.flag("-q,--quiet", quiet, "Print only warnings and errors");
  line.flag("-v,--verbose", verbose, "Also log each step");
}

bool CommonOptions::parse(CommandLine& line, Arguments arguments, Console& console) {
  if (!line.parse(arguments)) return false;
  if (files.empty() && isatty(STDIN_FILENO) == 1) {
    line.print_help();
    return false;
  }
  names_input = !files.empty();
  if (!names_input) files.emplace_back("-");
  for (const Command& command : kCommands) {
    if (files.front() == command.name && access(files.front().c_str(), F_OK) != 0) {
      throw UsageError(fmt::format("the command '{}' must be the first argument", command.name));
    }
  }
  if (std::ranges::count(files, "-") + std::ranges::count(region_files, "-") > 1) {
    throw UsageError("standard input can be read only once");
  }
  if (step != 0 && window == 0) throw UsageError("--step needs --window");
  if (step == 0) step = window;
  if (reference) add_input(*reference);
  table.open = open_output_file;
  table.inputs = files;
  table.warn = console.warning_handler();
  if (thread_count == 0) thread_count = usable_processors();
  if (quiet || verbose)
    console.set_verbosity(quiet ? Console::Verbosity::kQuiet : Console::Verbosity::kVerbose);
  if ((table.output.empty() || table.output == "-") && isatty(STDOUT_FILENO) == 1) console.hide_progress();
  return true;
}

void CommonOptions::add_input(const std::string& path) {
  if (path == "-") throw UsageError("only the sequence or the regions can come from standard input");
  other_inputs.push_back(path);
}

void CommonOptions::check_files() const {
  std::vector<std::string> outputs = {table.output};
  for (const auto* others : {&other_outputs, &fasta_outputs}) {
    for (const std::string& output : *others) {
      const auto is_same = [&](const std::string& earlier) { return same_output(earlier, output); };
      if (std::ranges::any_of(outputs, is_same))
        throw Error(printable(output) + ": two outputs would go to this file");
      outputs.push_back(output);
    }
  }
  for (const auto* inputs : {&files, &region_files, &other_inputs}) {
    for (const std::string& input : *inputs) {
      check_readable(input);
      for (const std::string& path :
           {input, input + ".fai", input + ".gzi", input + ".bai", input + ".csi", input + ".crai"}) {
        const auto overwrites = [&](const std::string& output) { return overwrites_input(output, path); };
        if (std::ranges::any_of(outputs, overwrites))
          throw Error(input_label(path) + ": it is also an output");
      }
    }
  }
  for (const std::string& output : std::span(outputs).first(1 + other_outputs.size())) {
    if (holds_sequence(output))
      throw Error(printable(output) + ": it holds sequence, which no result replaces; name another output");
  }
}

BackendChoice CommonOptions::backend() const {
  if (backend_name == "auto") return BackendChoice::kAuto;
  return backend_name == "cpu" ? BackendChoice::kCpu : BackendChoice::kCuda;
}

}  // namespace dnaperiod::cli
