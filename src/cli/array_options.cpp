#include "cli/array_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/messages.hpp"
#include "io/numbers.hpp"
#include "io/read/sequence_reader.hpp"

namespace dnaperiod::cli {

void ArrayOptions::declare(CommandLine& line) {
  range.declare(line);
  line.length({"--min-length", "LENGTH", fmt::format("Shortest array to report [{}]", filters.min_length)},
              filters.min_length, kShortestArray, kOpenEnd);
  line.custom({"--min-copies", "NUMBER", "Leave out arrays with fewer copies"},
              [this](const std::string& typed) { filters.min_copies = parse_amount(typed); });
  line.custom({"--min-identity", "FRACTION", "Leave out arrays that are less like their consensus"},
              [this](const std::string& typed) { filters.min_identity = parse_fraction(typed); });
  line.custom({"--min-score", "BITS", "Leave out arrays with a lower score"},
              [this](const std::string& typed) { filters.min_score = parse_amount(typed); });
}

ArraySettings ArrayOptions::settings() const {
  range.check();
  ArraySettings all = filters;
  all.min_period = range.min_period();
  all.max_period = range.max_period();
  return all;
}

void declare_format(CommandLine& line, std::string& format) {
  line.choice({"--format", "tsv|bed|gff3", "Format of the output [tsv]"}, format);
}

TrackFormat checked_format(const std::string& format, const CommonOptions& options) {
  if (options.table.with_filename && format != "tsv")
    throw UsageError("--with-filename needs --format tsv: BED and GFF3 have no column for it");
  const auto is_standard = [](const std::string& path) { return path.empty() || path == "-"; };
  if (std::ranges::count_if(options.fasta_outputs, is_standard) +
          std::ranges::count_if(options.other_outputs, is_standard) + int{is_standard(options.table.output)} >
      1)
    throw UsageError("only one output can go to standard output; name a file with -o");
  if (format == "tsv") return TrackFormat::kTable;
  return format == "bed" ? TrackFormat::kBed : TrackFormat::kGff3;
}

std::unique_ptr<units::Library> read_library(const std::optional<std::string>& path, Console& console) {
  if (!path) return nullptr;
  ReaderOptions reading;
  reading.warn = console.warning_handler();
  reading.harm_if_empty = "a library needs monomers";
  return std::make_unique<units::Library>(*open_sequences(*path, reading), input_label(*path));
}

}  // namespace dnaperiod::cli
