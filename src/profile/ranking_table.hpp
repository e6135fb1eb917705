// The tables of --top and --quantiles, which `profile` and `series` share.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "io/write/table.hpp"
#include "profile/ranking.hpp"

namespace dnaperiod::profile {

/// Each pick looks at every block of the profile, so far more than anyone reads would take long.
inline constexpr std::uint64_t kMaxTop = 10'000;

/// At most one is set. With neither, the table has every window.
struct RankingOptions {
  std::uint64_t top = 0;
  bool quantiles = false;

  bool is_wanted() const { return top != 0 || quantiles; }

  /// The table's columns, given those of a window's row, which begin with its place.
  std::vector<Heading> columns(std::vector<Heading> of_window) const;
};

/// Adds the rows of motifs and discords. `start_row` adds the fields of a window's own row.
void add_top_rows(const Table& table, Rows& rows, const TopWindows& top,
                  const std::function<void(std::uint64_t)>& start_row);

/// Ends a row that has its name, start and end.
void end_quantile_row(const Table& table, Rows& rows, const Quantiles& quantiles, Precision precision);

}  // namespace dnaperiod::profile
