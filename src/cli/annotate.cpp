// dnaperiod annotate: an assembly's satellites, telomeres and likely centromeres, in one folder.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "annotate/annotation_folder.hpp"
#include "annotate/surveyor.hpp"
#include "cli/array_options.hpp"
#include "cli/commands.hpp"
#include "cli/sequence_run.hpp"
#include "io/messages.hpp"

namespace dnaperiod::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  dnaperiod annotate genome.fa -o genome_repeats
  dnaperiod annotate --library satellites.fa --telomere TTTAGGG genome.fa -o genome_repeats
  dnaperiod annotate hifi.fq.gz -o read_repeats)";

std::string parse_motif(const std::string& typed) {
  constexpr std::size_t kLongestMotif = 100;
  std::string motif = typed;
  for (char& letter : motif) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  if (motif.size() < 2 || motif.size() > kLongestMotif ||
      motif.find_first_not_of("ACGT") != std::string::npos)
    throw Error(excerpt(typed) +
                " is not 2 to 100 of the letters A, C, G and T; for variant repeats, give the commonest");
  return motif;
}

std::string parse_sample(const std::string& typed) {
  if (typed.empty() || typed.find('/') != std::string::npos)
    throw Error(excerpt(typed) + " cannot start a file's name");
  return typed;
}

/// The file's name without its endings.
std::string sample_of(const std::string& input) {
  std::filesystem::path path = std::filesystem::path(input).filename();
  if (path.extension() == ".gz" || path.extension() == ".bgz") path = path.stem();
  return input == "-" ? "stdin" : path.stem().string();
}

}  // namespace

void run_annotate(Arguments arguments, Console& console) {
  CommonOptions options;
  ArrayOptions arrays;
  annotate::Settings settings;
  std::optional<std::string> library_path;
  std::string folder_path;
  std::string sample;
  bool is_reads = false;
  bool is_assembly = false;

  CommandLine line("dnaperiod annotate",
                   "Finds an assembly's satellite families, telomeres and likely centromeres.", kExamples);
  options.declare_sequence_files(line);
  line.custom({"--telomere", "MOTIF", "The telomere's repeat [found from the data]"},
              [&](const std::string& typed) { settings.telomere = parse_motif(typed); });
  declare_file(line, {"--library", "FASTA", "Known monomers, which name the families"}, library_path);
  line.flag("--reads", is_reads, "The input is accurate reads [for FASTQ and BAM]");
  line.flag("--assembly", is_assembly, "The input is an assembly [for FASTA]");
  arrays.declare(line);
  line.heading("Output");
  line.text({"-o,--output", "FOLDER", "Write here, whole or not at all"}, folder_path);
  line.custom({"--name", "NAME", "The sample's name for MultiQC [that of the first file]"},
              [&](const std::string& typed) { sample = parse_sample(typed); });
  options.declare_table_style(line);
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;

  const ArraySettings filters = arrays.settings();
  if (folder_path.empty() || folder_path == "-")
    throw UsageError("name a folder for the results, as in -o repeats");
  if (is_reads && is_assembly) throw UsageError("give --reads or --assembly, not both");
  if (sample.empty()) sample = sample_of(options.files.front());
  if (library_path) options.add_input(*library_path);
  for (const std::string& name : annotate::AnnotationFolder::names(sample))
    options.fasta_outputs.push_back(std::filesystem::path(folder_path) / name);

  SequenceRun run(options, console);
  const auto library = read_library(library_path, console);
  settings.library = library.get();
  settings.threads = options.threads();
  TableOptions tables = options.table;
  tables.output = folder_path;
  annotate::AnnotationFolder folder(tables, sample);
  annotate::Surveyor surveyor(run.gpu(), filters,
                              is_reads || is_assembly ? std::optional(is_reads) : std::nullopt, settings,
                              folder.units());
  run.run(surveyor);
  const annotate::Annotation annotation = surveyor.finish();
  console.detail("telomeres are found");
  for (const std::string& warning : annotation.warnings) console.warn(warning);
  folder.commit(annotation, DNAPERIOD_VERSION, settings.threads);
  run.close(fmt::format(
      "periods up to {}, {}, {}", filters.max_period, counted(annotation.totals.arrays, "array"),
      annotation.survey.is_reads ? "as reads" : counted(annotation.totals.telomeres, "telomere")));
}

}  // namespace dnaperiod::cli
