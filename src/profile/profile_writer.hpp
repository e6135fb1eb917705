#pragma once

#include <vector>

#include "cli/common_options.hpp"
#include "pipeline/ordered_pool.hpp"
#include "profile/digest.hpp"
#include "profile/task.hpp"

namespace dnaperiod::cli {

/// Writes the DNA profile in the form that was asked for.
class ProfileWriter {
 public:
  /// Opens the output. All arguments must outlive it.
  ProfileWriter(const CommonOptions& options, const profile::Settings& settings, const DigestOptions& digest,
                bool is_bedgraph, profile::Dispatcher& dispatcher, Console& console);

  /// A StretchHandler.
  Delivery handle(std::vector<profile::Stretch> stretches);

  void commit() { table_.file().commit(); }

 private:
  bool is_too_short(const profile::Stretch& stretch) const;
  void warn_if_too_short(const profile::Stretch& stretch);
  void add_window(Rows& rows, const profile::Stretch& stretch, std::uint64_t window) const;
  Rows format_windows(const profile::Stretch& stretch) const;
  void gather(const profile::Stretch& stretch);
  void add_top(Rows& rows);
  void add_quantiles(Rows& rows);

  const CommonOptions& options_;
  const profile::Settings& settings_;
  const DigestOptions& digest_;
  bool is_bedgraph_;
  Console& console_;
  profile::Ranking ranking_;
  Table table_;
  bool warned_ = false;
  profile::Stretch region_{};  ///< all windows of the region in hand, for a digest
};

}  // namespace dnaperiod::cli
