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
    : options_(checked(options)), console_(console), selection_(options.regions, options.region_files) {
  if (!selection_.selects_all() && selection_.wanted().empty())
    console.warn("the regions file holds no region");
  for (const std::string& path : options.files) expected_positions_ += guess_positions(path);
  reading_.threads = options.threads();
  reading_.wanted = selection_.selects_all() ? nullptr : &selection_.wanted();
  reading_.warn = console.warning_handler();
  const auto at_risk = std::ranges::find_if(options.fasta_outputs, holds_sequence);
  if (!options.names_input && at_risk != options.fasta_outputs.end())
    reading_.harm_if_empty = printable(*at_risk) + " holds sequence and is not replaced; name the input file";
}

EngineOptions SequenceRun::engine_options(const KernelSettings& kernels) {
  EngineOptions engine;
  engine.kernels = kernels;
  engine.layout.window = options_.window;
  engine.layout.step = options_.step;
  engine.backend = options_.backend();
  engine.threads = options_.threads();
  engine.expected_positions = expected_positions_;
  engine.warn = console_.warning_handler();
  engine.report = [this](const Progress& done) { show(done); };
  if (!selection_.selects_all()) {
    engine.layout.intervals = [this](const std::string& name) { return selection_.visit(name); };
    // Nothing says how long a record that is wanted to its end will be, so `auto` then goes by what has come.
    const std::uint64_t selected = selection_.positions();
    engine.expected_positions = selected > kOpenEnd / 2 ? 0 : std::min(selected, expected_positions_);
  }
  return engine;
}

void SequenceRun::read_inputs(const std::function<void(SequenceSource&)>& read) {
  for (const std::string& path : options_.files) {
    console_.detail("reading " + input_label(path));
    const auto source = open_sequences(path, reading_);
    source_ = source.get();
    try {
      read(*source);
    } catch (const RegionError& error) {
      throw Error(fmt::format("{}: record {}: {}", input_label(path), excerpt(error.record), error.what()));
    }
    source_ = nullptr;
    ++inputs_read_;
  }
  selection_.check_all_found(options_.files);
  console_.detail("all input is read");
}

void SequenceRun::show(const Progress& done) {
  const double of_source = source_ == nullptr ? 0 : source_->progress();
  const double read =
      (static_cast<double>(inputs_read_) + of_source) / static_cast<double>(options_.files.size());
  const double delivered = done.share_of(read_->positions);
  console_.progress(of_source < 0 ? -1 : read * delivered,
                    fmt::format("{}, {:.1f} Mbp", counted(done.records, "record"),
                                static_cast<double>(done.positions) / 1e6));
}

void SequenceRun::report(const Progress& read, const std::string& backend, std::uint32_t max_period) const {
  console_.info(fmt::format("{}, {}, periods up to {}, {}, {:.2f} s", counted(read.records, "record"),
                            counted(read.positions, "base"), max_period, backend, console_.seconds()));
}

}  // namespace dnaperiod::cli
