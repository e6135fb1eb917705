#include "io/read/file_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/messages.hpp"
#include "io/read/alignments/reference_file.hpp"

namespace dnaperiod {

FileInput::FileInput(std::vector<std::string> paths, RegionSelection selection,
                     const std::optional<std::string>& reference)
    : paths_(std::move(paths)), selection_(std::move(selection)) {
  if (reference) options.reference = std::make_shared<const ReferenceFile>(*reference);
}

std::uint64_t FileInput::expected_positions() const {
  std::uint64_t all = 0;
  for (const std::string& path : paths_) all += guess_positions(path);
  if (selection_.selects_all()) return all;
  // Nothing says how long a record that is wanted to its end will be, so `auto` then goes by what has come.
  const std::uint64_t selected = selection_.positions();
  return selected > kOpenEnd / 2 ? 0 : std::min(selected, all);
}

std::unique_ptr<SequenceSource> FileInput::open_first(unsigned threads, const WarningHandler& warn) const {
  return open_sequences(paths_.front(), {.threads = threads, .warn = warn, .reference = options.reference});
}

Progress FileInput::run(Feature& feature, GpuPolicy& gpu, const Reading& reading) const {
  RegionSelection selection = selection_;
  if (reading.joins_overlaps) selection.join_overlaps();
  ReaderOptions reader = options;
  reader.threads = gpu.threads();
  reader.warn = reading.warn;
  reader.wanted = selection.selects_all() || reader.keep_text ? nullptr : &selection.wanted();

  std::unique_ptr<SequenceSource> source;
  std::size_t inputs_read = 0;
  PipelineOptions running{.layout = {.intervals = {}, .window = reading.window, .step = reading.step},
                          .expected_positions = expected_positions()};
  if (!selection.selects_all())
    running.layout.intervals = [&](const std::string& name) { return selection.visit(name); };
  // The reader is ahead of the results, so this is its share, scaled by how much of that is done.
  running.report = [&](const Progress& done, const Progress& read) {
    const double of_source = source ? source->progress() : 0;
    const double of_all = (static_cast<double>(inputs_read) + of_source) / static_cast<double>(paths_.size());
    reading.report(of_source < 0 ? -1 : of_all * share(done.positions + 1, read.positions + 1), done);
  };
  Pipeline pipeline(std::move(running), gpu, feature);
  try {
    bool is_aligned = false;
    for (const std::string& path : paths_) {
      log("reading " + input_label(path));
      source = open_sequences(path, reader);
      pipeline.read(*source);
      is_aligned = is_aligned || source->is_aligned();
      source.reset();
      ++inputs_read;
    }
    log("all input is read");
    pipeline.cut_all();
    selection.check_all_found(
        paths_, is_aligned ? "; in BAM and CRAM a region names a read, so for a place on the reference "
                             "use 'dnaperiod loci', or pipe in 'samtools view -b'"
                           : "");
    pipeline.finish();
  } catch (const RegionError& error) {
    throw Error(fmt::format("{}: record {}: {}", input_label(paths_[error.input]), excerpt(error.record),
                            error.what()));
  }
  log("all results are in");
  return pipeline.progress();
}

}  // namespace dnaperiod
