#pragma once

#include <cstdint>

#include "profile/ranking_table.hpp"
#include "series/series_input.hpp"
#include "series/series_profiler.hpp"

namespace dnaperiod::series {

/// Writes the profiles of numeric series in the form that was asked for.
class SeriesTable {
 public:
  /// Throws Error if the output cannot be opened.
  SeriesTable(GpuPolicy& gpu, std::uint32_t window, const TableOptions& options,
              const profile::RankingOptions& ranked);

  void write(const Series& series, const Profile& profile);

  Output& file() { return table_.file(); }

 private:
  void start_row(const Series& series, const Profile& profile, std::uint64_t i);
  void add_top(const Series& series, const Profile& profile);
  void add_windows(const Series& series, const Profile& profile);
  void flush();

  std::uint32_t window_;
  profile::RankingOptions ranked_;
  profile::Ranking ranking_;
  Table table_;
  Rows rows_;
};

}  // namespace dnaperiod::series
