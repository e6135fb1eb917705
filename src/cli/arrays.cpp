// dnaperiod arrays: one row for each tandem array.
#include <algorithm>

#include "arrays/array_writer.hpp"
#include "cli/commands.hpp"
#include "cli/sequence_run.hpp"

namespace dnaperiod::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  dnaperiod arrays genome.fa > arrays.tsv
  dnaperiod arrays --min-length 10k --format bed -o satellites.bed genome.fa
  dnaperiod arrays --consensus units.fa reads.fq.gz
  dnaperiod arrays --mask masked.fa -o arrays.tsv genome.fa)";

/// Shorter arrays cannot be told from chance, and hold no k-mer twice.
constexpr std::uint64_t kLeastMinLength = 24;

bool is_standard_output(const std::string& path) { return path.empty() || path == "-"; }

}  // namespace

void run_arrays(Arguments arguments, Console& console) {
  CommonOptions options;
  PeriodRange range{.most = kDefaultMaxArrayPeriod};
  std::uint64_t min_length = ArraySettings{}.min_length;
  std::string format = "tsv";
  ArrayOutputs outputs;

  CommandLine line("dnaperiod arrays", "Finds the tandem arrays, with the period and consensus of each.",
                   kExamples);
  line.files(options.files, kSequenceFilesHelp);
  range.declare(line);
  line.length({"--min-length", "LENGTH", "Shortest array to report [" + std::to_string(min_length) + "]"},
              min_length, kLeastMinLength, kOpenEnd);
  options.declare_regions(line);
  options.declare_output(line);
  line.choice({"--format", "tsv|bed|gff3", "Format of the output [tsv]"}, format);
  declare_file(line, {"--consensus", "FILE", "Also write each array's unit, as FASTA"}, outputs.consensus);
  declare_file(line, {"--mask", "FILE", "Also write the input as FASTA, with arrays in lower case"},
               outputs.mask);
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;

  range.check();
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
  ArrayWriter writer(run.gpu(), {range.min_period(), range.max_period(), min_length}, options.table, outputs);
  run.run(writer);
  writer.commit();
  run.close(range.max_period());
}

}  // namespace dnaperiod::cli
