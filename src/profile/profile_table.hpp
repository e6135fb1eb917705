#pragma once

#include <cstdint>
#include <memory>

#include "profile/profiler.hpp"
#include "profile/ranking_table.hpp"

namespace dnaperiod::profile {

/// Writes the DNA profile in the form that was asked for.
class ProfileTable final : public Profiler {
 public:
  /// Throws Error if the output cannot be opened.
  ProfileTable(GpuPolicy& gpu, Settings settings, const TableOptions& options, const RankingOptions& ranked,
               bool is_bedgraph);

  std::unique_ptr<Job> make_job(const PieceBatch& batch) override;

  Output& file() { return table_.file(); }

 private:
  class RowJob;

  bool is_too_short(const Piece& piece) const;
  void warn_if_too_short(const Piece& piece);
  void start_row(Rows& rows, const Piece& piece, Interval place, const Match& match) const;
  void start_row(Rows& rows, const Piece& piece, const Windows& windows, std::uint64_t i) const;
  void add_rows(Rows& rows, const Piece& piece, const Windows& windows) const;
  void rank(const Piece& piece, const Windows& windows);
  void add_top(Rows& rows, const Piece& last);
  void add_quantiles(Rows& rows, const Piece& last);

  TableOptions options_;
  RankingOptions ranked_;
  bool is_bedgraph_;
  Ranking ranking_;
  Table table_;
  bool warned_ = false;
  Windows region_;  ///< all windows of the region in hand, where they are ranked
};

}  // namespace dnaperiod::profile
