// --top and --quantiles, which `profile` and `series` share.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "cli/command_line.hpp"
#include "io/write/table.hpp"
#include "profile/ranking.hpp"

namespace dnaperiod::cli {

struct DigestOptions {
  std::uint64_t top = 0;
  bool quantiles = false;

  void declare(CommandLine& line);

  /// Throws UsageError if both are asked for.
  void check() const;

  bool is_wanted() const { return top != 0 || quantiles; }

  /// The table's columns, given those of a window's row.
  std::vector<std::string_view> columns(std::span<const std::string_view> of_window) const;
};

/// Adds the rows of motifs and discords. `add_window` adds the fields of a window's own row.
void add_top_rows(Rows& rows, const profile::TopWindows& top,
                  const std::function<void(std::uint64_t)>& add_window);

/// Ends a row that has its name, start and end. `add_value` adds one quantile.
void end_quantile_row(Rows& rows, std::uint64_t windows, const profile::Quantiles& quantiles,
                      const std::function<void(double)>& add_value);

}  // namespace dnaperiod::cli
