#include "profile/ranking_table.hpp"

#include <array>
#include <span>

namespace dnaperiod::profile {
namespace {

struct Rank {
  std::string_view kind;
  std::uint64_t rank;
};

constexpr std::tuple kRankColumns{DNAPERIOD_COLUMN(kind), DNAPERIOD_COLUMN(rank)};

/// The values are in the order of kPercentiles.
constexpr auto quantile_columns(Precision precision) {
  const auto quantile = [precision](std::string_view name, std::size_t i) {
    return make_column(
        name, [i](const Quantiles& row) { return row.values[i]; }, precision);
  };
  return std::tuple{DNAPERIOD_COLUMN(windows), DNAPERIOD_COLUMN(scored), quantile("min", 0),
                    quantile("q05", 1),        quantile("q25", 2),       quantile("median", 3),
                    quantile("q75", 4),        quantile("q95", 5),       quantile("max", 6)};
}

}  // namespace

std::vector<Heading> RankingOptions::columns(std::vector<Heading> of_window) const {
  if (quantiles) {
    of_window.resize(std::tuple_size_v<decltype(kPlaceColumns)>);
    add_headings<Quantiles>(of_window, quantile_columns({}));
  }
  if (top != 0) add_headings<Rank>(of_window, kRankColumns);
  return of_window;
}

void add_top_rows(const Table& table, Rows& rows, const TopWindows& top,
                  const std::function<void(std::uint64_t)>& start_row) {
  const auto add_kind = [&](std::string_view kind, std::span<const std::uint64_t> windows) {
    for (std::size_t i = 0; i < windows.size(); ++i) {
      start_row(windows[i]);
      table.add_fields(rows, Rank{kind, i + 1}, kRankColumns);
      rows.end_row();
    }
  };
  add_kind("motif", top.motifs);
  add_kind("discord", top.discords);
}

void end_quantile_row(const Table& table, Rows& rows, const Quantiles& quantiles, Precision precision) {
  table.add_fields(rows, quantiles, quantile_columns(precision));
  rows.end_row();
}

}  // namespace dnaperiod::profile
