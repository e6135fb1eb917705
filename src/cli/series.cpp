// dnaperiod series: one row for each window of a numeric track, with its nearest neighbour.
#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/common_options.hpp"
#include "io/messages.hpp"
#include "series/series_run.hpp"

namespace dnaperiod::cli {
namespace {

constexpr const char* kFilesHelp =
    "FILE has one number a line, or is a table or bedGraph with even bins; plain or gzip. '-' or none is "
    "standard input.";

constexpr const char* kExamples = R"(Examples:
  dnaperiod series -w 100 numbers.txt > profile.tsv
  dnaperiod series -w 50 --top 5 coverage.bedgraph
  dnaperiod -w 10k genome.fa | dnaperiod series -w 20 --column gc)";

}  // namespace

void run_series(Arguments arguments, Console& console) {
  CommonOptions options;
  profile::RankingOptions ranked;
  std::string column;
  CommandLine line("dnaperiod series", "Computes the z-normalised Euclidean matrix profile of numbers.",
                   kExamples);
  line.files(options.files, kFilesHelp);
  line.length({"-w,--window", "VALUES", "Length of a window, 3 or more; required"}, options.window,
              series::kMinWindow, series::kMaxValues);
  line.text({"-c,--column", "NAME|N", "The column of a table, by its name or its number from 1"}, column);
  options.declare_regions(line);
  options.declare_output(line);
  declare_ranking(line, ranked);
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;
  if (options.window == 0) throw UsageError("--window is required");
  check_ranking(ranked);
  options.check_files();

  GpuPolicy gpu(options.backend(), options.threads(), console.warning_handler());
  const WarningHandler warn = console.warning_handler();
  const std::vector<series::Series> all =
      series::read_series(options.files, {column, series::kMaxValues, warn},
                          {options.regions, options.region_files, warn}, options.window);
  const auto window = static_cast<std::uint32_t>(options.window);
  std::size_t values = 0;
  for (const series::Series& one : all) values += one.track.values.size();
  console.detail("comparing " + counted(values, "value"));
  series::SeriesTable table(gpu, window, options.table, ranked);
  series::write_profiles(series::values_of(all), window, gpu, table, [&](double share, double pairs) {
    console.progress(share, fmt::format("{:.3g} pairs", pairs));
  });
  const std::string backend = gpu.description();  // throws if a GPU was demanded in vain
  table.file().commit();
  console.info(fmt::format("{}, {}, windows of {}, {}, {:.2f} s", counted(all.size(), "track"),
                           counted(values, "value"), window, backend, console.seconds()));
}

}  // namespace dnaperiod::cli
