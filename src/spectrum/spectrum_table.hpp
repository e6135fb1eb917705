#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "io/write/table.hpp"
#include "pipeline/feature.hpp"
#include "spectrum/analysis.hpp"
#include "spectrum/settings.hpp"

namespace dnaperiod::spectrum {

/// Writes the table of `spectrum`: a row for each signal of each region, or of each pool.
class SpectrumTable final : public Feature {
 public:
  /// Throws Error if the output cannot be opened.
  SpectrumTable(const Settings& settings, const TableOptions& options);

  Needs needs() const override { return {.context = analysis_.context()}; }
  std::uint64_t piece_length(std::string_view name, std::uint64_t region_length) const override;
  Cost cost(const Piece& piece) const override;
  std::unique_ptr<Job> make_job(const PieceBatch& batch) override;

  /// Writes the pools' rows, and gives the file its name.
  void commit();
  /// Of that, all that a table of values needs.
  void write_pools();

 private:
  class CountingJob;

  struct Pool {
    std::uint64_t length = 0;
    Counts counts;
  };

  void start_row(Rows& rows, std::size_t input, std::string_view name, Interval place,
                 std::size_t signal) const;
  void add_rows(Rows& rows, const Piece& region, const Counts& counts, Periodogram& scratch) const;
  void write_rows(std::size_t input, std::string_view name, Interval place, const Counts& counts);

  bool full_;
  Analysis analysis_;
  Table table_;
  Periodogram periodogram_;
  Counts region_;            ///< of the one in hand
  std::vector<Pool> pools_;  ///< none, one, or one for each file
};

}  // namespace dnaperiod::spectrum
