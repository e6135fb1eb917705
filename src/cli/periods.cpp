// dnaperiod periods: one row for each region.
#include <fmt/format.h>

#include <array>
#include <limits>
#include <memory>
#include <optional>

#include "cli/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/sequence_run.hpp"
#include "io/numbers.hpp"
#include "periods/period_method.hpp"
#include "periods/period_tally.hpp"
#include "periods/summary_json.hpp"

namespace dnaperiod::cli {
namespace {

constexpr auto kColumns = std::to_array<std::string_view>(
    {"name", "start", "end", "valid_bases", "gc", "period", "monomer", "strength", "score", "top_periods",
     "repeat_tile_fraction", "longest_tile_run", "median_identity", "max_identity", "max_identity_pos",
     "min_identity", "min_identity_pos"});

constexpr const char* kExamples = R"(
Examples:
  dnaperiod genome.fa > periods.tsv
  dnaperiod -w 100k genome.fa.gz -o windows.tsv         scan a genome in windows
  dnaperiod -p 50k -r chr14:2M-3M genome.fa             a long period, in one region
  dnaperiod reads.fq.gz --summary run.json > reads.tsv  the commonest periods of a run

Lengths can be typed as 10000, 10,000, 10k or 1.5M.)";

struct Settings {
  PeriodMethod method;
  std::optional<std::string> summary_path;
  std::optional<std::string> multiqc_path;
};

class RowMaker final : public RegionHandler {
 public:
  RowMaker(const Settings& settings, Table& table, PeriodTally& total)
      : settings_(settings), table_(table), total_(total) {}

  void add(const Region& region, const RegionCounts& counts) override {
    const PeriodCall call = settings_.method.call(caller_, counts.lags, counts.votes, region.length());
    const Summary& summary = counts.summary;
    const std::uint64_t repeat_tiles =
        summary.scored_tiles == 0 ? 0 : summary.repeat_tiles(settings_.method.min_equal);
    constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

    table_.start_row(rows_, region.input, region.name)
        .number(region.interval.start)
        .number(region.interval.end);
    rows_.number(summary.valid_bases).fraction(summary.gc_bases, summary.valid_bases);
    rows_.list({call.top_periods.data(), 1}).list({&call.monomer, 1});
    rows_.fixed(call.strength.value_or(kMissing), 4)
        .fixed(call.score.value_or(kMissing), 1)
        .list(call.top_periods);
    rows_.fraction(repeat_tiles, summary.scored_tiles).number(summary.runs.longest * kTileLength);
    if (summary.scored_tiles == 0) {
      rows_.missing().missing().missing().missing().missing();
    } else {
      rows_.fraction(summary.median, kTileLength);
      for (const ExtremeTile& extreme : {summary.best, summary.worst}) {
        rows_.fraction(extreme.equal, kTileLength).number(region.interval.start + extreme.tile * kTileLength);
      }
    }
    rows_.end_row();

    if (!settings_.summary_path && !settings_.multiqc_path) return;
    tally_.add_call(region.length(), call.period(), call.monomer);
    tally_.valid_bases += summary.valid_bases;
    tally_.scored_tiles += summary.scored_tiles;
    tally_.repeat_tiles += repeat_tiles;
  }

  Delivery finish() override {
    return [&table = table_, &total = total_, rows = std::move(rows_), tally = std::move(tally_)] {
      table.write(rows);
      total.merge(tally);
    };
  }

 private:
  const Settings& settings_;
  Table& table_;
  PeriodTally& total_;
  PeriodCaller caller_;
  Rows rows_;
  PeriodTally tally_;
};

std::string help_footer() {
  std::string text = "Commands (each has its own --help):\n";
  for (const Command& command : kCommands) text += fmt::format("  {:<11}{}\n", command.name, command.summary);
  return text + kExamples;
}

}  // namespace

void run_periods(Arguments arguments, Console& console) {
  CommonOptions options;
  PeriodRange range;
  std::string method = "robust";
  std::string sample;
  Settings settings;
  CommandLine line("dnaperiod [COMMAND]",
                   "Finds the distance at which DNA repeats itself, how strongly, and where.", help_footer());
  line.files(options.files, kSequenceFilesHelp);
  range.declare(line);
  line.choice({"--method", "robust|classic", "How periods are ranked [robust]"}, method);
  line.custom(
      {"--min-identity", "FRACTION", "Identity that makes a tile a repeat tile [0.75]"},
      [&](const std::string& typed) { settings.method.min_equal = equal_bases_for(parse_fraction(typed)); });
  options.declare_regions(line);
  options.declare_windows(line);
  options.declare_output(line);
  line.custom({"--summary", "FILE", "Also write a JSON summary of all rows"},
              [&](const std::string& path) { settings.summary_path = path; });
  line.custom({"--multiqc", "FILE", "Also write a summary for MultiQC; FILE is SAMPLE_mqc.json"},
              [&](const std::string& path) {
                sample = multiqc_sample(path);
                settings.multiqc_path = path;
              });
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;
  range.check();
  settings.method.is_classic = method == "classic";
  settings.method.min_period = range.min_period();
  settings.method.max_period = range.max_period();
  if (settings.summary_path) options.other_outputs.push_back(*settings.summary_path);
  if (settings.multiqc_path) options.other_outputs.push_back(*settings.multiqc_path);

  SequenceRun run(options, console);
  Table table(options.table, kColumns, options.files, console.warning_handler());
  std::optional<OutputFile> summary_file;
  if (settings.summary_path) summary_file.emplace(*settings.summary_path);
  std::optional<OutputFile> multiqc_file;
  if (settings.multiqc_path) multiqc_file.emplace(*settings.multiqc_path);

  PeriodTally tally;
  Engine engine(run.engine_options(settings.method.kernels()),
                [&] { return std::make_unique<RowMaker>(settings, table, tally); });
  run.read_all(engine);

  // No file gets its name until all are whole.
  table.file().finish();
  if (summary_file) {
    summary_file->write(summary_json(tally, engine.progress().records, range.max_period()));
    summary_file->finish();
  }
  if (multiqc_file) {
    multiqc_file->write(multiqc_json(tally, sample));
    multiqc_file->commit();
  }
  if (summary_file) summary_file->commit();
  table.file().commit();
  run.report(engine, settings.method.longest_period());
}

}  // namespace dnaperiod::cli
