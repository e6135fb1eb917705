// dnaperiod profile: one row for each window, with its nearest neighbour.
#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "cli/commands.hpp"
#include "cli/sequence_run.hpp"
#include "counts/tile.hpp"
#include "io/messages.hpp"
#include "io/numbers.hpp"
#include "profile/profile_table.hpp"

namespace dnaperiod::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  dnaperiod profile array.fa > tiles.tsv
  dnaperiod profile -s 1 -p all --both-strands -r chrX:58M-61M genome.fa
  dnaperiod profile -p all --format bedgraph array.fa > identity.bedgraph
  dnaperiod profile -w 100 --against reference.fa --top 10 contigs.fa)";

/// The options of this command alone.
struct ProfileOptions {
  std::uint64_t window = kTileLength;
  std::uint64_t step = 0;
  std::optional<std::uint64_t> reach;
  std::uint64_t min_offset = 1;
  bool both_strands = false;
  std::string against;
  std::string format = "tsv";
  profile::RankingOptions ranked;

  void declare_search(CommandLine& line) {
    line.length({"-w,--window", "LENGTH", "Length of a window, 8 to 1024 [64]"}, window, profile::kMinWindow,
                profile::kMaxWindow);
    line.length({"-s,--step", "LENGTH", "Distance between windows; 1 gives the full profile [the window]"},
                step, 1, kMaxWindowLength);
    line.custom(
        {"-p,--max-period", "LENGTH|all", "How far away a match may start, up to 1M, or all [6000]"},
        [this](const std::string& typed) {
          reach = typed == "all" ? profile::kWholeRegion : parse_length(typed);
          if (typed != "all" && (reach < 1 || reach > kMaxPeriodLimit))
            throw Error(fmt::format("{} is not from 1 to {}, or all", excerpt(typed), kMaxPeriodLimit));
        });
    line.length({"--min-period", "LENGTH", "How far away it must start: an exclusion zone [1]"}, min_offset,
                1, profile::kWholeRegion);
    line.flag("--both-strands", both_strands, "Also look at the reverse strand");
    line.text({"--against", "REF", "Look for matches in all of this file instead"}, against);
  }

  bool is_bedgraph() const { return format == "bedgraph"; }

  void check(const CommonOptions& common) const {
    check_ranking(ranked);
    if (is_bedgraph() && (ranked.is_wanted() || common.table.with_filename))
      throw UsageError("--format bedgraph has no room for --top, --quantiles or --with-filename");
    if (!against.empty() &&
        (min_offset != 1 || reach.value_or(profile::kWholeRegion) != profile::kWholeRegion))
      throw UsageError("--against searches all of its file, so it takes no --max-period or --min-period");
    if (against == "-" &&
        std::ranges::count(common.files, "-") + std::ranges::count(common.region_files, "-") > 0)
      throw UsageError("standard input can be read only once");
    if (min_offset > reach.value_or(kDefaultMaxPeriod)) {
      throw UsageError(fmt::format("--min-period {} is over --max-period {}", min_offset,
                                   reach.value_or(kDefaultMaxPeriod)));
    }
  }
};

std::shared_ptr<const profile::Reference> read_reference(const std::string& path, std::uint64_t window,
                                                         SequenceRun& run, Console& console) {
  console.detail("reading " + input_label(path));
  const auto source = open_sequences(path, {.threads = run.gpu().threads(),
                                            .warn = console.warning_handler(),
                                            .reference = run.reading().reference});
  return profile::read_reference(*source, window, input_label(path));
}

std::string describe_search(const ProfileOptions& own, std::uint64_t reach) {
  if (!own.against.empty()) return "against " + input_label(own.against);
  return reach == profile::kWholeRegion ? "all periods" : fmt::format("periods up to {}", reach);
}

}  // namespace

void run_profile(Arguments arguments, Console& console) {
  CommonOptions options;
  ProfileOptions own;
  CommandLine line("dnaperiod profile", "Finds the exact nearest neighbour of each window of DNA.",
                   kExamples);
  options.declare_sequence_files(line);
  own.declare_search(line);
  options.declare_regions(line);
  options.declare_output(line);
  line.choice({"--format", "tsv|bedgraph", "A table, or a track of the identities [tsv]"}, own.format);
  declare_ranking(line, own.ranked);
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;
  own.check(options);

  if (!own.against.empty()) {
    check_readable(own.against);
    if (overwrites_input(options.table.output, own.against))
      throw Error(input_label(own.against) + ": it is also an output");
  }
  SequenceRun run(options, console);
  const profile::Settings settings{
      .window = own.window,
      .step = own.step == 0 ? own.window : own.step,
      .min_offset = own.min_offset,
      .reach = own.reach.value_or(kDefaultMaxPeriod),
      .both_strands = own.both_strands,
      .reference = own.against.empty() ? nullptr : read_reference(own.against, own.window, run, console)};
  profile::ProfileTable table(run.gpu(), settings, options.table, own.ranked, own.is_bedgraph());
  run.run(table);
  table.file().commit();
  run.close(describe_search(own, settings.reach));
}

}  // namespace dnaperiod::cli
