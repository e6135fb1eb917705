// dnaperiod histogram: one row for each lag of each region.
#include <array>
#include <memory>
#include <vector>

#include "cli/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/sequence_run.hpp"
#include "periods/period_caller.hpp"

namespace dnaperiod::cli {
namespace {

constexpr auto kColumns =
    std::to_array<std::string_view>({"name", "start", "end", "lag", "matches", "pairs", "excess"});

constexpr const char* kExamples = R"(Examples:
  dnaperiod histogram array.fa > lags.tsv
  dnaperiod histogram -p 3000 -r chrX:58M-61M genome.fa)";

/// About the text of a row's last four fields.
constexpr std::size_t kRowBytes = 40;

class RowMaker final : public RegionHandler {
 public:
  RowMaker(std::uint32_t min_lag, Table& table) : min_lag_(min_lag), table_(table) {}

  void add(const Region& region, const RegionCounts& counts) override {
    auto& [start, lags] = regions_.emplace_back();
    table_.start_row(start, region.input, region.name)
        .number(region.interval.start)
        .number(region.interval.end);
    const std::span<const float> excess = caller_.excess(counts.lags);
    for (std::size_t lag = min_lag_; lag <= counts.lags.max_lag(); ++lag) {
      lags.number(lag)
          .number(counts.lags.matches[lag])
          .number(counts.lags.pairs[lag])
          .fixed(excess[lag], 4)
          .end_row();
    }
  }

  Delivery finish() override {
    return [&table = table_, regions = std::move(regions_)] {
      for (const auto& [start, lags] : regions) table.write_each(start, lags.view());
    };
  }

 private:
  /// The fields that all rows of a region share are held once, as a name can be long.
  struct RegionRows {
    Rows start;
    Rows lags;
  };

  std::uint32_t min_lag_;
  Table& table_;
  PeriodCaller caller_;
  std::vector<RegionRows> regions_;
};

}  // namespace

void run_histogram(Arguments arguments, Console& console) {
  CommonOptions options;
  PeriodRange range;
  CommandLine line("dnaperiod histogram", "Counts the dinucleotides that recur at each distance (lag).",
                   kExamples);
  line.files(options.files, kSequenceFilesHelp);
  range.declare(line);
  options.declare_regions(line);
  options.declare_windows(line);
  options.declare_output(line);
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;
  range.check();

  SequenceRun run(options, console);
  Table table(options.table, kColumns, options.files, console.warning_handler());
  EngineOptions engine_options = run.engine_options({.max_lag = range.max_period(), .reach = 0});
  engine_options.result_bytes_per_lag = kRowBytes;
  Engine engine(engine_options, [&] { return std::make_unique<RowMaker>(range.min_period(), table); });
  run.read_all(engine);
  table.file().commit();
  run.report(engine, range.max_period());
}

}  // namespace dnaperiod::cli
