// dnaperiod histogram: one row for each lag of each region.
#include "cli/commands.hpp"
#include "cli/sequence_run.hpp"
#include "periods/histogram_table.hpp"

namespace dnaperiod::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  dnaperiod histogram array.fa > lags.tsv
  dnaperiod histogram -p 3000 -r chrX:58M-61M genome.fa)";

}  // namespace

void run_histogram(Arguments arguments, Console& console) {
  CommonOptions options;
  PeriodRange range;
  CommandLine line("dnaperiod histogram", "Counts the dinucleotides that recur at each distance (lag).",
                   kExamples);
  options.declare_sequence_files(line);
  range.declare(line);
  options.declare_regions(line);
  options.declare_windows(line);
  options.declare_output(line);
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;
  range.check();

  SequenceRun run(options, console);
  HistogramTable table(run.gpu(), range.min_period(), range.max_period(), options.table);
  run.run(table);
  table.file().commit();
  run.close(range.max_period());
}

}  // namespace dnaperiod::cli
