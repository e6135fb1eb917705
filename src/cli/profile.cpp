// dnaperiod profile: one row for each window, with its nearest neighbour.
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "cli/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/sequence_run.hpp"
#include "io/messages.hpp"
#include "io/numbers.hpp"
#include "io/read/sequence_reader.hpp"
#include "profile/profile_writer.hpp"
#include "profile/profiler.hpp"

namespace dnaperiod::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  dnaperiod profile array.fa > tiles.tsv
  dnaperiod profile -s 1 -p all --both-strands -r chrX:58M-61M genome.fa
  dnaperiod profile -p all --format bedgraph array.fa > identity.bedgraph
  dnaperiod profile -w 100 --against reference.fa --top 10 contigs.fa)";

/// Past any record, and small enough that sums of coordinates cannot wrap.
constexpr std::uint64_t kMaxStep = kOpenEnd / 2;

/// The options of this command alone.
struct ProfileOptions {
  std::optional<std::uint64_t> reach;
  std::uint64_t min_offset = 1;
  bool both_strands = false;
  std::string against;
  std::string format = "tsv";
  DigestOptions digest;

  void declare_search(CommandLine& line, CommonOptions& common) {
    common.window = kTileLength;
    line.length({"-w,--window", "LENGTH", "Length of a window, 8 to 1024 [64]"}, common.window,
                profile::kMinWindow, profile::kMaxWindow);
    line.length({"-s,--step", "LENGTH", "Distance between windows; 1 gives the full profile [the window]"},
                common.step, 1, kMaxStep);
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
    digest.check();
    if (is_bedgraph() && (digest.is_wanted() || common.table.with_filename))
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

std::shared_ptr<const profile::Reference> read_reference(const std::string& path,
                                                         const CommonOptions& options, Console& console) {
  check_readable(path);
  if (overwrites_input(options.table.output, path)) throw Error(input_label(path) + ": it is also an output");
  console.detail("reading " + input_label(path));
  const auto source = open_sequences(path, {.threads = options.threads(), .warn = console.warning_handler()});
  auto reference =
      std::make_shared<const profile::Reference>(*source, static_cast<std::uint32_t>(options.window));
  if (reference->windows().size() == 0)
    throw Error(
        fmt::format("{}: the window of {} is longer than every record", input_label(path), options.window));
  return reference;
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
  line.files(options.files, kSequenceFilesHelp);
  own.declare_search(line, options);
  options.declare_regions(line);
  options.declare_output(line);
  line.choice({"--format", "tsv|bedgraph", "A table, or a track of the identities [tsv]"}, own.format);
  own.digest.declare(line);
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;
  own.check(options);

  SequenceRun run(options, console);
  profile::Dispatcher dispatcher(options.backend(), options.threads(), console.warning_handler());
  const profile::Settings settings{
      .window = options.window,
      .step = options.step,
      .min_offset = own.min_offset,
      .reach = own.reach.value_or(kDefaultMaxPeriod),
      .both_strands = own.both_strands,
      .reference = own.against.empty() ? nullptr : read_reference(own.against, options, console)};
  ProfileWriter writer(options, settings, own.digest, own.is_bedgraph(), dispatcher, console);

  const EngineOptions reading = run.engine_options({});
  profile::Profiler profiler(
      {.settings = settings,
       .layout = {.intervals = reading.layout.intervals},
       .expected_positions = reading.expected_positions,
       .report = [&console](double share,
                            std::uint64_t windows) { console.progress(share, counted(windows, "window")); }},
      dispatcher,
      [&writer](std::vector<profile::Stretch> stretches) { return writer.handle(std::move(stretches)); });
  run.read_inputs([&profiler](SequenceSource& source) { profiler.read(source); });
  profiler.finish();
  writer.commit();
  console.info(fmt::format("{}, {}, {}, {}, {:.2f} s", counted(profiler.progress().records, "record"),
                           counted(profiler.progress().positions, "base"),
                           describe_search(own, settings.reach), dispatcher.gpu().description(),
                           console.seconds()));
}

}  // namespace dnaperiod::cli
