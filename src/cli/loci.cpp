// dnaperiod loci: the length and motif of a repeat in each aligned read.
#include <fmt/format.h>

#include "cli/array_options.hpp"
#include "cli/commands.hpp"
#include "io/messages.hpp"
#include "loci/loci_table.hpp"

namespace dnaperiod::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  dnaperiod loci -R loci.bed --reference ref.fa reads.bam > reads.tsv
  dnaperiod loci -r chr4:3074877-3074933 --reference ref.fa --alleles alleles.tsv reads.cram)";

}  // namespace

void run_loci(Arguments arguments, Console& console) {
  CommonOptions options;
  std::uint64_t max_period = loci::kDefaultMaxMotif;
  std::optional<std::string> alleles;
  CommandLine line("dnaperiod loci", "Measures the repeat of each locus in each aligned read.", kExamples);
  line.files(options.files, "FILE is sorted BAM or CRAM, with an index beside it.");
  line.length({"-p,--max-period", "LENGTH", fmt::format("Longest motif to look for [{}]", max_period)},
              max_period, 1, kDefaultMaxArrayPeriod);
  options.declare_reference(line, "The reads' reference, to find flanks in clipped reads and to read CRAM");
  options.declare_regions(line);
  options.declare_output(line);
  declare_file(line, {"--alleles", "FILE", "Also write each locus's alleles"}, alleles);
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;
  if (options.regions.empty() && options.region_files.empty())
    throw UsageError("name the loci, as in -R loci.bed");
  if (alleles) options.other_outputs.push_back(*alleles);
  checked_format("tsv", options);
  options.check_files();

  const RegionSelection selection(options.regions, options.region_files, console.warning_handler());
  const std::optional<ReferenceFile> reference(options.reference);
  loci::LociTable table(options.table, alleles);
  table.write(selection,
              {reference ? &*reference : nullptr, static_cast<std::uint32_t>(max_period), options.threads(),
               [&](double share) { console.progress(share, counted(table.rows(), "row")); }});
  table.commit();
  console.info(fmt::format("{} {}, {}, {:.2f} s", table.loci(), table.loci() == 1 ? "locus" : "loci",
                           counted(table.rows(), "row"), console.seconds()));
}

}  // namespace dnaperiod::cli
