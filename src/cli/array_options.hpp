// The options of every command that finds arrays.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "arrays/settings.hpp"
#include "cli/common_options.hpp"
#include "units/library.hpp"

namespace dnaperiod::cli {

struct ArrayOptions {
  PeriodRange range{.most = kDefaultMaxArrayPeriod};
  ArraySettings filters;

  void declare(CommandLine& line);
  /// Throws UsageError.
  ArraySettings settings() const;
};

void declare_format(CommandLine& line, std::string& format);
/// Throws UsageError if the other options do not go with it, or if two outputs are standard output.
TrackFormat checked_format(const std::string& format, const CommonOptions& options);

/// Null if there is no path. Throws Error.
std::unique_ptr<units::Library> read_library(const std::optional<std::string>& path, Console& console);

}  // namespace dnaperiod::cli
