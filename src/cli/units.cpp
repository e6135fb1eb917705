// dnaperiod monomers and dnaperiod units: an array's parts.
#include <fmt/format.h>

#include "cli/array_options.hpp"
#include "cli/commands.hpp"
#include "cli/sequence_run.hpp"
#include "io/messages.hpp"
#include "units/unit_files.hpp"

namespace dnaperiod::cli {
namespace {

constexpr const char* kMonomerExamples = R"(Examples:
  dnaperiod monomers centromere.fa > monomers.tsv
  dnaperiod monomers --consensus classes.fa --format bed -o monomers.bed centromere.fa
  dnaperiod monomers --library classes.fa other_sample.fa)";

constexpr const char* kUnitExamples = R"(Examples:
  dnaperiod units centromere.fa > units.tsv
  dnaperiod units --variants variants.tsv --format bed -o units.bed centromere.fa
  dnaperiod units --min-length 50k genome.fa)";

void run(CommandLine& line, units::UnitOutputs outputs, Arguments arguments, Console& console) {
  CommonOptions options;
  ArrayOptions arrays;
  std::uint64_t min_monomer = units::kDefaultMinMonomer;
  std::optional<std::string> library_path;
  std::string format = "tsv";

  options.declare_sequence_files(line);
  arrays.declare(line);
  line.length(
      {"--min-monomer", "LENGTH", fmt::format("Leave out arrays of a shorter monomer [{}]", min_monomer)},
      min_monomer, 1, kMaxPeriodLimit);
  declare_file(line, {"--library", "FASTA", "Known monomers, whose names, phase and strand to use"},
               library_path);
  options.declare_regions(line);
  options.declare_output(line);
  declare_format(line, format);
  declare_file(line, {"--consensus", "FILE", "Also write each class's consensus, as FASTA"},
               outputs.consensus);
  declare_file(line, {"--variants", "FILE", "Also write each variant's count, share and length"},
               outputs.variants);
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;

  const ArraySettings settings = arrays.settings();
  if (library_path) options.add_input(*library_path);
  if (outputs.consensus) options.fasta_outputs.push_back(*outputs.consensus);
  if (outputs.variants) options.other_outputs.push_back(*outputs.variants);
  outputs.format = checked_format(format, options);

  SequenceRun run(options, console);
  const auto library = read_library(library_path, console);
  units::UnitFiles files(options.table, outputs);
  units::UnitWriter writer(run.gpu(), settings, static_cast<std::uint32_t>(min_monomer),
                           {.library = library.get(), .wants_identities = outputs.lists_monomers}, files);
  run.run(writer);
  files.commit();
  run.close(fmt::format("periods up to {}, {}, {} with a monomer under {} bases left out",
                        settings.max_period, counted(writer.arrays_taken(), "array"), writer.too_fine(),
                        min_monomer));
}

}  // namespace

void run_monomers(Arguments arguments, Console& console) {
  CommandLine line("dnaperiod monomers", "Cuts each array into monomers, and groups them into classes.",
                   kMonomerExamples);
  units::UnitOutputs outputs;
  outputs.lists_monomers = true;
  run(line, outputs, arguments, console);
}

void run_units(Arguments arguments, Console& console) {
  CommandLine line("dnaperiod units", "Cuts each array into higher-order units, and names their variants.",
                   kUnitExamples);
  run(line, {}, arguments, console);
}

}  // namespace dnaperiod::cli
