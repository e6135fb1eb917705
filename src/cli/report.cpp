// dnaperiod report: one HTML page of figures.
#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/sequence_run.hpp"
#include "report/report_builder.hpp"
#include "report/report_page.hpp"

namespace dnaperiod::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  dnaperiod report genome.fa -o report.html
  dnaperiod report -r chrX:57M-62M genome.fa -o centromere.html
  dnaperiod report reads.fq.gz -o reads.html)";

constexpr std::uint64_t kDefaultPortraits = 10;

/// All human chromosomes. A portrait takes 370 KB at the very most, so the page stays under 10 MB.
constexpr std::uint64_t kMaxPortraits = 25;

}  // namespace

void run_report(Arguments arguments, Console& console) {
  CommonOptions options;
  PeriodRange range;
  std::uint64_t portraits = kDefaultPortraits;
  PeriodsSettings periods;
  CommandLine line("dnaperiod report",
                   "Draws periods, arrays and spectra on one HTML page that needs no network.", kExamples);
  options.declare_sequence_files(line);
  range.declare(line);
  declare_min_identity(line, periods.min_equal);
  options.declare_regions(line);
  options.declare_windows(line);
  line.heading("Output");
  line.text({"-o,--output", "FILE", "Write the page here, whole or not at all [standard output]"},
            options.table.output);
  line.length({"--top", "N", "Records that get figures, up to 25 [10]"}, portraits, 0, kMaxPortraits);
  line.flag("--with-filename", options.table.with_filename,
            "Show each record's file, even if there is only one");
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;
  range.check();
  periods.min_period = range.min_period();
  periods.max_period = range.max_period();
  if (options.table.output.empty() && isatty(STDOUT_FILENO) == 1) {
    throw UsageError("name a file for the page, as in -o report.html");
  }

  SequenceRun run(options, console);
  OutputFile page(options.table.output);
  report::ReportBuilder builder(run.gpu(), {periods, portraits});
  run.run(builder);
  page.write(report::report_page(
      builder.finish(options.threads()),
      {.version = DNAPERIOD_VERSION,
       .files = options.files,
       .shows_files = options.table.with_filename || options.files.size() > 1,
       .has_regions = options.window != 0 || !options.regions.empty() || !options.region_files.empty(),
       .has_overlaps = options.step < options.window || run.selection().has_overlaps()}));
  page.commit();
  run.close(range.max_period());
}

}  // namespace dnaperiod::cli
