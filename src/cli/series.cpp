// dnaperiod series: one row for each window of a numeric track, with its nearest neighbour.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "cli/commands.hpp"
#include "cli/common_options.hpp"
#include "io/messages.hpp"
#include "profile/digest.hpp"
#include "series/series_input.hpp"
#include "series/series_profiler.hpp"

namespace dnaperiod::cli {
namespace {

constexpr auto kColumns =
    std::to_array<std::string_view>({"name", "start", "end", "index", "distance", "match_index"});

constexpr const char* kFilesHelp =
    "FILE has one number a line, or is a table or bedGraph with even bins; plain or gzip. '-' or none is "
    "standard input.";

constexpr const char* kExamples = R"(Examples:
  dnaperiod series -w 100 numbers.txt > profile.tsv
  dnaperiod series -w 50 --top 5 coverage.bedgraph
  dnaperiod -w 10k genome.fa | dnaperiod series -w 20 --column gc)";

constexpr int kDigits = 9;

/// Rows are written whenever their text has grown to this.
constexpr std::size_t kFlushBytes = 1 << 16;

/// Writes the profile of one series.
class SeriesWriter {
 public:
  SeriesWriter(Table& table, const Series& series, const series::Profile& profile, std::uint64_t window)
      : table_(table), series_(series), profile_(profile), window_(window) {}

  void write_windows() {
    if (profile_.distances.empty()) start_whole_row().missing().missing().missing().end_row();
    for (std::size_t i = 0; i < profile_.distances.size(); ++i) {
      add_window(i).end_row();
      if (rows_.view().size() >= kFlushBytes) flush();
    }
    flush();
  }

  void write_top(profile::Ranking& ranking, std::uint64_t count) {
    const auto overlapping = [window = static_cast<std::int64_t>(window_)](std::uint64_t i) {
      return profile::Range{static_cast<std::int64_t>(i) - window + 1, static_cast<std::int64_t>(i) + window};
    };
    const auto overlaps = [&](std::uint64_t i) {
      return profile::Overlaps{overlapping(i), overlapping(profile_.neighbours[i])};
    };
    add_top_rows(rows_, ranking.top(profile_.distances, count, overlaps),
                 [this](std::uint64_t i) { add_window(i); });
    flush();
  }

  void write_quantiles(profile::Ranking& ranking) {
    end_quantile_row(start_whole_row(), profile_.distances.size(), ranking.quantiles(profile_.distances),
                     [this](double distance) { rows_.general(distance, kDigits); });
    flush();
  }

 private:
  /// Adds the name, and the start and end of `count` values from `first`.
  Rows& start_row(std::uint64_t first, std::uint64_t count) {
    const std::optional<Bins>& bins = series_.track.bins;
    if (!bins) return table_.start_row(rows_, series_.input, "NA").missing().missing();
    const std::uint64_t start = bins->start + first * bins->step;
    const std::uint64_t end = count == 0 ? start : start + (count - 1) * bins->step + bins->width;
    return table_.start_row(rows_, series_.input, bins->name).number(start).number(std::min(end, bins->end));
  }

  Rows& start_whole_row() { return start_row(0, series_.track.values.size()); }

  Rows& add_window(std::uint64_t i) {
    start_row(i, window_).number(i).general(profile_.distances[i], kDigits);
    return std::isnan(profile_.distances[i]) ? rows_.missing() : rows_.number(profile_.neighbours[i]);
  }

  void flush() { table_.write(std::exchange(rows_, {})); }

  Table& table_;
  const Series& series_;
  const series::Profile& profile_;
  std::uint64_t window_;
  Rows rows_;
};

}  // namespace

void run_series(Arguments arguments, Console& console) {
  CommonOptions options;
  DigestOptions digest;
  std::string column;
  CommandLine line("dnaperiod series", "Computes the z-normalised Euclidean matrix profile of numbers.",
                   kExamples);
  line.files(options.files, kFilesHelp);
  line.length({"-w,--window", "VALUES", "Length of a window, 3 or more; required"}, options.window,
              series::kMinWindow, series::kMaxValues);
  line.text({"-c,--column", "NAME|N", "The column of a table, by its name or its number from 1"}, column);
  options.declare_regions(line);
  options.declare_output(line);
  digest.declare(line);
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;
  if (options.window == 0) throw UsageError("--window is required");
  digest.check();
  options.check_files();

  profile::Dispatcher dispatcher(options.backend(), options.threads(), console.warning_handler());
  const std::vector<Series> all = read_series(options, column, console);
  const auto window = static_cast<std::uint32_t>(options.window);
  std::size_t values = 0;
  double pairs = 0;
  for (const Series& series : all) {
    values += series.track.values.size();
    pairs += series::count_pairs(series.track.values.size(), window);
  }
  Table table(options.table, digest.columns(kColumns), options.files, console.warning_handler());
  dispatcher.forecast(series::forecast_pairs(pairs));

  double pairs_done = 0;
  const series::PairsDone report = [&](double more) {
    pairs_done += more;
    console.progress(pairs_done / pairs, fmt::format("{:.3g} pairs", pairs_done));
  };
  series::SeriesProfiler profiler(dispatcher);
  profile::Ranking ranking(dispatcher);
  for (const Series& series : all) {
    const std::vector<double>& own = series.track.values;
    console.detail("comparing " + counted(own.size(), "value"));
    const series::Profile profile =
        own.size() < window ? series::Profile{} : profiler.compute(own, window, report);
    console.detail("writing their profile");
    SeriesWriter writer(table, series, profile, window);
    if (digest.top != 0) writer.write_top(ranking, digest.top);
    if (digest.quantiles) writer.write_quantiles(ranking);
    if (!digest.is_wanted()) writer.write_windows();
  }
  dispatcher.gpu().check_choice();
  table.file().commit();
  console.info(fmt::format("{}, {}, windows of {}, {}, {:.2f} s", counted(all.size(), "track"),
                           counted(values, "value"), window, dispatcher.gpu().description(),
                           console.seconds()));
}

}  // namespace dnaperiod::cli
