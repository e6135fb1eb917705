#include "cli/sequence_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/messages.hpp"

namespace dnaperiod::cli {
namespace {

const CommonOptions& checked(const CommonOptions& options) {
  options.check_files();
  return options;
}

}  // namespace

SequenceRun::SequenceRun(const CommonOptions& options, Console& console)
    : options_(checked(options)),
      console_(console),
      selection_(options.regions, options.region_files, console.warning_handler()),
      gpu_(options.backend(), options.threads(), console.warning_handler()) {
  reading_.threads = options.threads();
  reading_.wanted = selection_.selects_all() ? nullptr : &selection_.wanted();
  reading_.warn = console.warning_handler();
  const auto at_risk = std::ranges::find_if(options.fasta_outputs, holds_sequence);
  if (!options.names_input && at_risk != options.fasta_outputs.end())
    reading_.harm_if_empty = printable(*at_risk) + " holds sequence and is not replaced; name the input file";
}

PipelineOptions SequenceRun::pipeline_options() {
  PipelineOptions pipeline{.layout = {.intervals = {}, .window = options_.window, .step = options_.step}};
  for (const std::string& path : options_.files) pipeline.expected_positions += guess_positions(path);
  if (selection_.selects_all()) return pipeline;
  pipeline.layout.intervals = [this](const std::string& name) { return selection_.visit(name); };
  // Nothing says how long a record that is wanted to its end will be, so `auto` then goes by what has come.
  const std::uint64_t selected = selection_.positions();
  pipeline.expected_positions = selected > kOpenEnd / 2 ? 0 : std::min(selected, pipeline.expected_positions);
  return pipeline;
}

void SequenceRun::run(Feature& feature) {
  std::unique_ptr<SequenceSource> source;
  std::size_t inputs_read = 0;
  PipelineOptions options = pipeline_options();
  // The reader is ahead of the results, so the bar shows its share, scaled by how much of that is done.
  options.report = [&](const Progress& done, const Progress& read) {
    const double of_source = source ? source->progress() : 0;
    const double of_all =
        (static_cast<double>(inputs_read) + of_source) / static_cast<double>(options_.files.size());
    console_.progress(of_source < 0 ? -1 : of_all * share(done.positions + 1, read.positions + 1),
                      fmt::format("{}, {:.1f} Mbp", counted(done.records, "record"),
                                  static_cast<double>(done.positions) / 1e6));
  };
  Pipeline pipeline(std::move(options), gpu_, feature);
  try {
    for (const std::string& path : options_.files) {
      console_.detail("reading " + input_label(path));
      source = open_sequences(path, reading_);
      pipeline.read(*source);
      source.reset();
      ++inputs_read;
    }
    console_.detail("all input is read");
    pipeline.cut_all();
    selection_.check_all_found(options_.files);
    pipeline.finish();
  } catch (const RegionError& error) {
    throw Error(fmt::format("{}: record {}: {}", input_label(options_.files[error.input]),
                            excerpt(error.record), error.what()));
  }
  console_.detail("all results are in");
  read_ = pipeline.progress();
}

void SequenceRun::close(const std::string& searched) const {
  console_.info(fmt::format("{}, {}, {}, {}, {:.2f} s", counted(read_.records, "record"),
                            counted(read_.positions, "base"), searched, gpu_.description(),
                            console_.seconds()));
}

}  // namespace dnaperiod::cli
