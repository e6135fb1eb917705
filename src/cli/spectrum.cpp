// dnaperiod spectrum: one row for each signal of each region.
#include "cli/commands.hpp"
#include "cli/sequence_run.hpp"
#include "spectrum/spectrum_table.hpp"

namespace dnaperiod::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  dnaperiod spectrum genome.fa
  dnaperiod spectrum -w 100k genome.fa                along a genome
  dnaperiod spectrum --pool --signal WW reads.fq.gz   nucleosome reads, taken together
  dnaperiod spectrum --full --range 9-12 genome.fa    the curve, to plot)";

void declare(CommandLine& line, spectrum::Settings& settings) {
  line.custom({"--signal", "SET", "Dinucleotides in IUPAC letters: WW, GC, AA/TT/TA; repeatable [AA/TT]"},
              [&](const std::string& typed) { settings.signals.push_back(spectrum::parse_signal(typed)); });
  line.custom({"--range", "FROM-TO", "Periods to search, in bp [8-14]"},
              [&](const std::string& typed) { settings.band = spectrum::parse_band(typed); });
  line.custom({"--lags", "FROM-TO", "Lags to fit, up to 10k [30-100]"},
              [&](const std::string& typed) { settings.lags = spectrum::parse_lags(typed); });
  line.flag("--full", settings.full, "Write every period of the range, in steps of 0.01");
  line.flag("--pool", settings.pool, "Add up all regions (with --with-filename, those of each file)");
}

}  // namespace

void run_spectrum(Arguments arguments, Console& console) {
  CommonOptions options;
  spectrum::Settings settings;
  CommandLine line(
      "dnaperiod spectrum",
      "Measures weak, fractional periods: the 3 bp codon signal, and the helical signal near 10-11 bp.",
      kExamples);
  options.declare_sequence_files(line);
  declare(line, settings);
  options.declare_regions(line);
  options.declare_windows(line);
  options.declare_output(line);
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;
  try {
    spectrum::complete(settings, options.step < options.window);
  } catch (const Error& error) {
    throw UsageError(error.what());
  }

  SequenceRun run(options, console);
  spectrum::SpectrumTable table(settings, options.table);
  run.run(table, settings.pool);
  table.commit();
  run.close(ceil_div(settings.band.longest, 100));
}

}  // namespace dnaperiod::cli
