// The feature behind `report`: it runs `periods`, `arrays` and `spectrum` on the same pieces, and keeps what
// the page will show.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "arrays/array_finder.hpp"
#include "report/best_few.hpp"
#include "report/report.hpp"
#include "report/sketch.hpp"

namespace dnaperiod::report {

class ReportBuilder final : public RegionCounter {
 public:
  ReportBuilder(GpuPolicy& gpu, const Settings& settings);

  Needs needs() const override;
  void plan(const cuda::Device* gpu) override {
    RegionCounter::plan(gpu);
    arrays_.plan(gpu);
  }
  std::uint64_t piece_length(std::string_view name, std::uint64_t region_length) const override {
    return arrays_.piece_length(name, region_length);
  }
  Cost cost(const Piece& piece) const override;
  std::unique_ptr<Job> make_job(const PieceBatch& batch) override;
  bool help() override { return arrays_.help(); }

  /// Called once, last.
  Report finish(unsigned threads);

 private:
  class PieceJob;

  /// A region's sequence, until it is turned into its sketch.
  struct Likeness {
    std::vector<std::vector<Word>> pieces;
    Interval place{};
    Sketch sketch;

    /// Does nothing a second time.
    void make_sketch();
  };

  /// A portrait, but for the figures that are worth making only for the regions that stay on top.
  struct Draft {
    Portrait portrait;
    std::vector<units::ArrayText> large_arrays;
    std::shared_ptr<Likeness> likeness;
    spectrum::Counts signals;
  };

  /// By bases in arrays, then by having a period, then by length, then by input order.
  struct RanksHigher {
    bool operator()(const Row& a, const Row& b) const;
    bool operator()(const Row& a, const Draft& b) const { return (*this)(a, b.portrait.row); }
    bool operator()(const Draft& a, const Draft& b) const { return (*this)(a.portrait.row, b); }
  };

  struct IsLonger {
    bool operator()(const TandemArray& a, const TandemArray& b) const;
    bool operator()(const TandemArray& a, const units::ArrayText& b) const { return (*this)(a, b.array); }
    bool operator()(const units::ArrayText& a, const units::ArrayText& b) const {
      return (*this)(a.array, b.array);
    }
  };

  void add_array(const FoundArray& found, const PieceBatch& batch);
  void add_to_draft(std::span<const TileMatch> tiles, const spectrum::Counts& signals,
                    std::vector<Word> words);
  /// Gives the row its number and its arrays. True if it is among those that get a portrait, so far.
  bool complete_row(Row& row);
  void end_region(Row row, LagCurve histogram);
  Sequel sketch_long_regions();
  void draw(Draft& draft) const;
  Spectrum spectrum_of(const spectrum::Counts& signals) const;

  Report report_;
  ArrayFinder arrays_;
  spectrum::Analysis analysis_;
  std::vector<std::uint32_t> edges_;
  spectrum::Counts pooled_;
  BestFew<Row, RanksHigher> rows_;
  BestFew<Draft, RanksHigher> drafts_;
  std::vector<std::shared_ptr<Likeness>> unsketched_;  ///< of long regions

  // Of the region in hand.
  Draft draft_;
  Amount array_total_;
  std::vector<std::vector<Word>> pieces_;
  BestFew<units::ArrayText, IsLonger> large_arrays_;
  BestFew<TandemArray, IsLonger> longest_arrays_;
};

}  // namespace dnaperiod::report
