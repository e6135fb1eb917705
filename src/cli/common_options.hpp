// The options that several commands share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "cli/console.hpp"
#include "counts/lag_counts.hpp"
#include "io/read/regions.hpp"
#include "io/write/output_file.hpp"
#include "io/write/table.hpp"
#include "pipeline/gpu_policy.hpp"
#include "profile/ranking_table.hpp"

namespace dnaperiod::cli {

struct PeriodRange {
  std::uint64_t least = 1;
  std::uint64_t most = kDefaultMaxPeriod;

  /// The help gives the values at this call as the defaults.
  void declare(CommandLine& line);

  /// Throws UsageError if the range is empty.
  void check() const;

  std::uint32_t min_period() const { return static_cast<std::uint32_t>(least); }
  std::uint32_t max_period() const { return static_cast<std::uint32_t>(most); }
};

/// --min-identity, as the equal bases that make a repeat tile.
void declare_min_identity(CommandLine& line, std::uint32_t& min_equal);

/// --top and --quantiles.
void declare_ranking(CommandLine& line, profile::RankingOptions& ranked);
/// Throws UsageError if both are given.
void check_ranking(const profile::RankingOptions& ranked);

/// An option whose value is the path of another output.
void declare_file(CommandLine& line, const OptionText& option, std::optional<std::string>& path);

/// What to read, where to write, and how to run.
struct CommonOptions {
  std::vector<std::string> files;
  std::vector<RegionRequest> regions;
  std::vector<std::string> region_files;
  std::vector<std::string> other_inputs;
  std::optional<std::string> reference;
  std::uint64_t window = 0;
  std::uint64_t step = 0;
  TableOptions table;
  // A command adds its own outputs, so that none overwrites an input or other sequence.
  std::vector<std::string> other_outputs;
  std::vector<std::string> fasta_outputs;
  bool names_input = true;  ///< false if standard input is read because no file was given
  std::uint64_t thread_count = 0;
  std::string backend_name = "auto";
  bool quiet = false;
  bool verbose = false;

  void declare_reference(CommandLine& line,
                         const std::string& help = "The reference of CRAM input, with its .fai");
  void declare_regions(CommandLine& line);
  void declare_windows(CommandLine& line);
  void declare_output(CommandLine& line);
  void declare_table_style(CommandLine& line);
  void declare_running(CommandLine& line);

  /// FILE... of a command that reads sequence, and --reference.
  void declare_sequence_files(CommandLine& line);

  /// Parses the command line, and fills in the defaults. False if all that was wanted is the help or the
  /// version.
  [[nodiscard]] bool parse(CommandLine& line, Arguments arguments, Console& console);

  /// Names a further file that the command reads. Throws UsageError.
  void add_input(const std::string& path);

  /// Throws Error if an input cannot be read or would be overwritten. It comes before any output is opened.
  void check_files() const;

  unsigned threads() const { return static_cast<unsigned>(thread_count); }
  BackendChoice backend() const;
};

}  // namespace dnaperiod::cli
