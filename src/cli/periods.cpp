// dnaperiod periods: one row for each region.
#include <fmt/format.h>

#include <optional>

#include "cli/commands.hpp"
#include "cli/sequence_run.hpp"
#include "periods/periods_table.hpp"
#include "periods/summary_json.hpp"

namespace dnaperiod::cli {
namespace {

constexpr const char* kExamples = R"(
Examples:
  dnaperiod genome.fa > periods.tsv
  dnaperiod -w 100k genome.fa.gz -o windows.tsv         scan a genome in windows
  dnaperiod -p 50k -r chr14:2M-3M genome.fa             a long period, in one region
  dnaperiod reads.fq.gz --summary run.json > reads.tsv  the commonest periods of a run

Lengths can be typed as 10000, 10,000, 10k or 1.5M.)";

std::string help_footer() {
  std::string text = "Commands (each has its own --help):\n";
  for (const Command& command : kCommands) text += fmt::format("  {:<11}{}\n", command.name, command.summary);
  return text + kExamples;
}

}  // namespace

void run_periods(Arguments arguments, Console& console) {
  CommonOptions options;
  PeriodRange range;
  std::string method = "robust";
  std::string sample;
  PeriodsSettings settings;
  std::optional<std::string> summary_path;
  std::optional<std::string> multiqc_path;
  CommandLine line("dnaperiod [COMMAND]",
                   "Finds the distance at which DNA repeats itself, how strongly, and where.", help_footer());
  options.declare_sequence_files(line);
  range.declare(line);
  line.choice({"--method", "robust|classic", "How periods are ranked [robust]"}, method);
  declare_min_identity(line, settings.min_equal);
  options.declare_regions(line);
  options.declare_windows(line);
  options.declare_output(line);
  declare_file(line, {"--summary", "FILE", "Also write a JSON summary of all rows"}, summary_path);
  line.custom({"--multiqc", "FILE", "Also write a summary for MultiQC; FILE is SAMPLE_mqc.json"},
              [&](const std::string& path) {
                sample = multiqc_sample(path);
                multiqc_path = path;
              });
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;
  range.check();
  settings.is_classic = method == "classic";
  settings.min_period = range.min_period();
  settings.max_period = range.max_period();
  if (summary_path) options.other_outputs.push_back(*summary_path);
  if (multiqc_path) options.other_outputs.push_back(*multiqc_path);

  SequenceRun run(options, console);
  PeriodsTable table(run.gpu(), settings, options.table, summary_path || multiqc_path);
  std::optional<OutputFile> summary_file(summary_path);
  std::optional<OutputFile> multiqc_file(multiqc_path);
  run.run(table);

  // No file gets its name until all are whole.
  table.file().finish();
  if (summary_file) {
    summary_file->write(summary_json(table.totals(), run.read().records, range.max_period()));
    summary_file->finish();
  }
  if (multiqc_file) {
    multiqc_file->write(multiqc_json(table.totals(), sample));
    multiqc_file->commit();
  }
  if (summary_file) summary_file->commit();
  table.file().commit();
  run.close(settings.longest_period());
}

}  // namespace dnaperiod::cli
