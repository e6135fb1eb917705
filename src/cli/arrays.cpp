// dnaperiod arrays: one row for each tandem array.
#include <fmt/format.h>

#include <algorithm>

#include "arrays/array_writer.hpp"
#include "cli/commands.hpp"
#include "cli/sequence_run.hpp"
#include "io/messages.hpp"
#include "io/numbers.hpp"

namespace dnaperiod::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  dnaperiod arrays genome.fa > arrays.tsv
  dnaperiod arrays --min-length 10k --format bed -o satellites.bed genome.fa
  dnaperiod arrays --consensus units.fa reads.fq.gz
  dnaperiod arrays --mask masked.fa -o arrays.tsv genome.fa)";

bool is_standard_output(const std::string& path) { return path.empty() || path == "-"; }

void declare_filters(CommandLine& line, ArraySettings& settings) {
  line.length({"--min-length", "LENGTH", fmt::format("Shortest array to report [{}]", settings.min_length)},
              settings.min_length, kShortestArray, kOpenEnd);
  line.custom({"--min-copies", "NUMBER", "Leave out arrays with fewer copies"},
              [&settings](const std::string& typed) { settings.min_copies = parse_amount(typed); });
  line.custom({"--min-identity", "FRACTION", "Leave out arrays that are less like their consensus"},
              [&settings](const std::string& typed) { settings.min_identity = parse_fraction(typed); });
  line.custom({"--min-score", "BITS", "Leave out arrays with a lower score"},
              [&settings](const std::string& typed) { settings.min_score = parse_amount(typed); });
}

}  // namespace

void run_arrays(Arguments arguments, Console& console) {
  CommonOptions options;
  PeriodRange range{.most = kDefaultMaxArrayPeriod};
  ArraySettings settings;
  std::string format = "tsv";
  ArrayOutputs outputs;

  CommandLine line("dnaperiod arrays", "Finds the tandem arrays, with the period and consensus of each.",
                   kExamples);
  line.files(options.files, kSequenceFilesHelp);
  range.declare(line);
  declare_filters(line, settings);
  options.declare_regions(line);
  options.declare_output(line);
  line.choice({"--format", "tsv|bed|gff3", "Format of the output [tsv]"}, format);
  line.flag("--no-consensus", outputs.no_consensus, "Write NA in the consensus column");
  declare_file(line, {"--consensus", "FILE", "Also write each array's unit, as FASTA"}, outputs.consensus);
  declare_file(line, {"--mask", "FILE", "Also write the input as FASTA, with arrays in lower case"},
               outputs.mask);
  line.flag("--hard", outputs.is_mask_hard, "With --mask: write arrays as N");
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;

  range.check();
  settings.min_period = range.min_period();
  settings.max_period = range.max_period();
  if (outputs.is_mask_hard && !outputs.mask) throw UsageError("--hard needs --mask FILE");
  if (format != "tsv") outputs.format = format == "bed" ? ArrayFormat::kBed : ArrayFormat::kGff3;
  if (options.table.with_filename && format != "tsv")
    throw UsageError("--with-filename needs --format tsv: BED and GFF3 have no column for it");
  if (outputs.mask) options.fasta_outputs.push_back(*outputs.mask);
  if (outputs.consensus) options.fasta_outputs.push_back(*outputs.consensus);
  const int table_there = is_standard_output(options.table.output) ? 1 : 0;
  if (std::ranges::count_if(options.fasta_outputs, is_standard_output) + table_there > 1)
    throw UsageError("only one output can go to standard output; name a file with -o");

  SequenceRun run(options, console);
  if (outputs.mask) {
    run.reading().wanted = nullptr;
    run.reading().keep_text = true;
  }
  ArrayWriter writer(run.gpu(), settings, options.table, outputs);
  run.run(writer);
  writer.commit();
  run.close(fmt::format("periods up to {}, {} under {} bases left out", settings.max_period,
                        counted(writer.too_short(), "repeat"), settings.min_length));
}

}  // namespace dnaperiod::cli
