// dnaperiod arrays: one row for each tandem array.
#include <fmt/format.h>

#include "arrays/array_writer.hpp"
#include "cli/array_options.hpp"
#include "cli/commands.hpp"
#include "cli/sequence_run.hpp"
#include "io/messages.hpp"

namespace dnaperiod::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  dnaperiod arrays genome.fa > arrays.tsv
  dnaperiod arrays --min-length 10k --format bed -o satellites.bed genome.fa
  dnaperiod arrays --consensus units.fa reads.fq.gz
  dnaperiod arrays --mask masked.fa -o arrays.tsv genome.fa)";

}  // namespace

void run_arrays(Arguments arguments, Console& console) {
  CommonOptions options;
  ArrayOptions arrays;
  std::string format = "tsv";
  ArrayOutputs outputs;

  CommandLine line("dnaperiod arrays", "Finds the tandem arrays, with the period and consensus of each.",
                   kExamples);
  options.declare_sequence_files(line);
  arrays.declare(line);
  options.declare_regions(line);
  options.declare_output(line);
  declare_format(line, format);
  line.flag("--no-consensus", outputs.no_consensus, "Write NA in the consensus column");
  declare_file(line, {"--consensus", "FILE", "Also write each array's unit, as FASTA"}, outputs.consensus);
  declare_file(line, {"--mask", "FILE", "Also write the input as FASTA, with arrays in lower case"},
               outputs.mask);
  line.flag("--hard", outputs.is_mask_hard, "With --mask: write arrays as N");
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;

  const ArraySettings settings = arrays.settings();
  if (outputs.is_mask_hard && !outputs.mask) throw UsageError("--hard needs --mask FILE");
  if (outputs.mask) options.fasta_outputs.push_back(*outputs.mask);
  if (outputs.consensus) options.fasta_outputs.push_back(*outputs.consensus);
  outputs.format = checked_format(format, options);

  SequenceRun run(options, console);
  run.reading().keep_text = outputs.mask.has_value();
  ArrayWriter writer(run.gpu(), settings, options.table, outputs);
  run.run(writer);
  writer.commit();
  run.close(fmt::format("periods up to {}, {} under {} bases left out", settings.max_period,
                        counted(writer.too_short(), "repeat"), settings.min_length));
}

}  // namespace dnaperiod::cli
