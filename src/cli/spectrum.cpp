// dnaperiod spectrum: one row for each signal of each region.
#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "cli/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/sequence_run.hpp"
#include "spectrum/analysis.hpp"
#include "spectrum/settings.hpp"

namespace dnaperiod::cli {
namespace {

using spectrum::Analysis;
using spectrum::Periodogram;
using spectrum::Reading;
using spectrum::Tally;

constexpr auto kColumns =
    std::to_array<std::string_view>({"name", "start", "end", "signal", "period", "power", "p_value"});

constexpr const char* kExamples = R"(Examples:
  dnaperiod spectrum genome.fa
  dnaperiod spectrum -w 100k genome.fa                along a genome
  dnaperiod spectrum --pool --signal WW reads.fq.gz   nucleosome reads, taken together
  dnaperiod spectrum --full --range 9-12 genome.fa    the curve, to plot)";

void end_row(Rows& rows, const spectrum::Search& search, const Reading& reading) {
  rows.text(search.signal.name).fixed(reading.period, 2).general(reading.power, 3);
  rows.general(reading.p_value, 3).end_row();
}

/// Counts that are not rows yet: those of a piece, of a region or of a pool.
struct Part {
  std::size_t input = 0;
  std::string name;
  Interval interval{0, 0};
  bool is_last = false;
  Tally tally;
};

/// Adds up the parts as they are delivered, and writes the rows of each whole.
class Writer {
 public:
  Writer(const SpectrumSettings& settings, const CommonOptions& options, const Analysis& analysis,
         Table& table)
      : full_(settings.full), by_file_(options.table.with_filename), analysis_(analysis), table_(table) {
    if (settings.pool) pools_.resize(by_file_ ? options.files.size() : 1);
  }

  void write(const Rows& rows) { table_.write(rows); }

  void add(const Part& part) {
    if (!pools_.empty()) {
      Part& pool = pools_[by_file_ ? part.input : 0];
      pool.interval.end += part.interval.end - part.interval.start;
      return pool.tally.add(part.tally);
    }
    region_.add(part.tally);
    if (!part.is_last) return;
    write_whole({part.input, part.name, part.interval}, region_);
    region_.clear();
  }

  void write_pools() {
    for (std::size_t input = 0; input < pools_.size(); ++input) {
      write_whole({input, "pooled", pools_[input].interval}, pools_[input].tally);
    }
  }

 private:
  void write_whole(const Region& region, const Tally& tally) {
    Rows start;
    table_.start_row(start, region.input, region.name)
        .number(region.interval.start)
        .number(region.interval.end);
    for (std::size_t signal = 0; signal < analysis_.size(); ++signal) {
      Rows ends;
      for (const Reading& reading : full_ ? analysis_.curve(signal, tally, periodogram_)
                                          : std::vector{analysis_.strongest(signal, tally, periodogram_)}) {
        end_row(ends, analysis_.search(signal), reading);
      }
      table_.write_each(start, ends.view());
    }
  }

  bool full_;
  bool by_file_;
  const Analysis& analysis_;
  Table& table_;
  Periodogram periodogram_;
  Tally region_;
  std::vector<Part> pools_;
};

/// Makes the rows of regions that come in one piece. The rest is left to the writer, and so are curves, whose
/// text would take far more memory than their counts.
class RowMaker final : public RegionHandler {
 public:
  RowMaker(const SpectrumSettings& settings, const Analysis& analysis, const Table& table, Writer& writer)
      : settings_(settings), analysis_(analysis), table_(table), writer_(writer) {}

  void add_piece(const PieceView& piece) override {
    const Region& own = piece.own;
    if (settings_.pool) {
      if (parts_.empty() || parts_.back().input != own.input) parts_.emplace_back().input = own.input;
      parts_.back().interval.end += own.length();
      analysis_.count(piece, scratch_, parts_.back().tally);
    } else if (settings_.full || !piece.is_last || piece.region_start != own.interval.start) {
      parts_.push_back(
          {own.input, std::string(own.name), {piece.region_start, own.interval.end}, piece.is_last, {}});
      analysis_.count(piece, scratch_, parts_.back().tally);
    } else {
      add_rows(piece);
    }
  }

  void add(const Region& /*region*/, const RegionCounts& /*counts*/) override {}

  /// A piece of a longer region is the last that a handler sees, so the rows come first.
  Delivery finish() override {
    return [&writer = writer_, rows = std::move(rows_), parts = std::move(parts_)] {
      writer.write(rows);
      for (const Part& part : parts) writer.add(part);
    };
  }

 private:
  void add_rows(const PieceView& piece) {
    const Region& region = piece.own;
    tally_.clear();
    analysis_.count(piece, scratch_, tally_);
    for (std::size_t signal = 0; signal < analysis_.size(); ++signal) {
      table_.start_row(rows_, region.input, region.name)
          .number(region.interval.start)
          .number(region.interval.end);
      end_row(rows_, analysis_.search(signal), analysis_.strongest(signal, tally_, periodogram_));
    }
  }

  const SpectrumSettings& settings_;
  const Analysis& analysis_;
  const Table& table_;
  Writer& writer_;
  cpu::SignalScratch scratch_;
  Periodogram periodogram_;
  Tally tally_;
  Rows rows_;
  std::vector<Part> parts_;
};

}  // namespace

void run_spectrum(Arguments arguments, Console& console) {
  CommonOptions options;
  SpectrumSettings settings;
  CommandLine line(
      "dnaperiod spectrum",
      "Measures weak, fractional periods: the 3 bp codon signal, and the helical signal near 10-11 bp.",
      kExamples);
  line.files(options.files, kSequenceFilesHelp);
  settings.declare(line);
  options.declare_regions(line);
  options.declare_windows(line);
  options.declare_output(line);
  options.declare_running(line);
  if (!options.parse(line, arguments, console)) return;
  settings.complete();
  if (settings.pool && options.step < options.window)
    throw UsageError("--pool would count a base in several windows; --step must not be less than --window");

  SequenceRun run(options, console);
  if (settings.pool) run.selection().join_overlaps();
  Table table(options.table, kColumns, options.files, console.warning_handler());
  const Analysis analysis(settings.signals, settings.band, settings.lags);
  Writer writer(settings, options, analysis, table);
  Engine engine(run.engine_options({.max_lag = 0, .reach = 0, .look_ahead = settings.lags.last}),
                [&] { return std::make_unique<RowMaker>(settings, analysis, table, writer); });
  run.read_all(engine);
  writer.write_pools();
  table.file().commit();
  run.report(engine, static_cast<std::uint32_t>(ceil_div(settings.band.longest, 100)));
}

}  // namespace dnaperiod::cli
