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
      input_(options.files, {options.regions, options.region_files, console.warning_handler()},
             options.reference),
      gpu_(options.backend(), options.threads(), console.warning_handler()) {
  input_.log = [&console](const std::string& line) { console.detail(line); };
  const auto at_risk = std::ranges::find_if(options.fasta_outputs, holds_sequence);
  if (!options.names_input && at_risk != options.fasta_outputs.end())
    input_.options.harm_if_empty =
        printable(*at_risk) + " holds sequence and is not replaced; name the input file";
}

void SequenceRun::run(Feature& feature, bool joins_overlaps) {
  const auto report = [this](double share, const Progress& done) {
    console_.progress(share, fmt::format("{}, {:.1f} Mbp", counted(done.records, "record"),
                                         static_cast<double>(done.positions) / 1e6));
  };
  read_ = input_.run(feature, gpu_,
                     {options_.window, options_.step, joins_overlaps, console_.warning_handler(), report});
}

void SequenceRun::close(const std::string& searched) const {
  console_.info(fmt::format("{}, {}, {}, {}, {:.2f} s", counted(read_.records, "record"),
                            counted(read_.positions, "base"), searched, gpu_.description(),
                            console_.seconds()));
}

}  // namespace dnaperiod::cli
