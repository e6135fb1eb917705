// dnaperiod arrays: one row for each tandem array.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "arrays/array_engine.hpp"
#include "arrays/array_writer.hpp"
#include "arrays/masked_copy.hpp"
#include "cli/commands.hpp"
#include "cli/common_options.hpp"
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

struct ArrayOptions {
  PeriodRange range{.most = kDefaultMaxArrayPeriod};
  std::uint64_t min_length = ArraySettings{}.min_length;
  std::string format_name = "tsv";
  std::optional<std::string> consensus;
  std::optional<std::string> mask;

  ArraySettings settings() const { return {range.min_period(), range.max_period(), min_length}; }

  ArrayFormat format() const {
    if (format_name == "tsv") return ArrayFormat::kTable;
    return format_name == "bed" ? ArrayFormat::kBed : ArrayFormat::kGff3;
  }
};

bool is_standard_output(const std::string& path) { return path.empty() || path == "-"; }

/// False if all that was wanted is the help or the version.
bool parse(Arguments arguments, Console& console, CommonOptions& common, ArrayOptions& options) {
  CommandLine line("dnaperiod arrays", "Finds the tandem arrays, with the period and consensus of each.",
                   kExamples);
  line.files(common.files, kSequenceFilesHelp);
  options.range.declare(line);
  line.length(
      {"--min-length", "LENGTH", "Shortest array to report [" + std::to_string(options.min_length) + "]"},
      options.min_length, kLeastMinLength, kOpenEnd);
  common.declare_regions(line);
  common.declare_output(line);
  line.choice({"--format", "tsv|bed|gff3", "Format of the output [tsv]"}, options.format_name);
  const auto declare_file = [&](const char* name, const char* help, std::optional<std::string>& path) {
    line.custom({name, "FILE", help}, [&path](const std::string& typed) { path = typed; });
  };
  declare_file("--consensus", "Also write each array's unit, as FASTA", options.consensus);
  declare_file("--mask", "Also write the input as FASTA, with arrays in lower case", options.mask);
  common.declare_running(line);
  if (!common.parse(line, arguments, console)) return false;

  options.range.check();
  if (common.table.with_filename && options.format() != ArrayFormat::kTable)
    throw UsageError("--with-filename needs --format tsv: BED and GFF3 have no column for it");
  if (options.mask) common.fasta_outputs.push_back(*options.mask);
  if (options.consensus) common.fasta_outputs.push_back(*options.consensus);
  if (std::ranges::count_if(common.fasta_outputs, is_standard_output) +
          (is_standard_output(common.table.output) ? 1 : 0) >
      1)
    throw UsageError("only one output can go to standard output; name a file with -o");
  return true;
}

}  // namespace

void run_arrays(Arguments arguments, Console& console) {
  CommonOptions common;
  ArrayOptions options;
  if (!parse(arguments, console, common, options)) return;

  SequenceRun run(common, console);
  std::optional<OutputFile> units;
  if (options.consensus) units.emplace(*options.consensus);
  std::optional<MaskedCopy> masked;
  if (options.mask) masked.emplace(*options.mask);
  ArrayWriter writer(options.format(), common.table, common.files, console.warning_handler());

  const auto write = [&](std::span<const FoundArray> arrays, InputPlace settled) {
    for (const FoundArray& found : arrays) {
      writer.write(found);
      if (units) units->write(consensus_record(found));
      if (masked) masked->mask(found);
    }
    if (masked) masked->write_until(settled);
  };
  ArrayEngine engine(run.engine_options({}), options.settings(), write);
  if (masked) {
    run.reading().wanted = nullptr;
    run.reading().keep_text = true;
    engine.show_blocks_to([&](auto block) { masked->add(std::move(block)); });
  }
  run.read_all(engine);

  // No output gets its name until all are written.
  writer.file().finish();
  if (units) units->finish();
  if (masked) masked->commit();
  if (units) units->commit();
  writer.file().commit();
  run.report(engine, options.range.max_period());
}

}  // namespace dnaperiod::cli
