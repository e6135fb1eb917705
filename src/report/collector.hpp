#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "report/array_track.hpp"
#include "report/best_few.hpp"
#include "report/report.hpp"
#include "spectrum/analysis.hpp"

namespace dnaperiod::report {

/// What a worker has found in one piece of a region.
struct PieceFindings {
  Stretch stretch;
  std::vector<TileMatch> tiles;
  spectrum::Tally signals;
};

/// What is known only once all of a region is counted. The row lacks its number and its arrays.
struct RegionFindings {
  Row row;
  LagCurve histogram;
};

/// A region that comes in one piece has both.
struct Findings {
  std::optional<PieceFindings> piece;
  std::optional<RegionFindings> region;
};

/// Takes all findings in input order, and keeps what the page will show.
class Collector {
 public:
  explicit Collector(const Settings& settings);

  const Settings& settings() const { return report_.settings; }
  const spectrum::Analysis& analysis() const { return analysis_; }

  void add(Findings findings);

  /// Called once, last.
  Report finish();

 private:
  /// A portrait, but for the figures that are worth making only for the regions that stay on top.
  struct Draft {
    Portrait portrait;
    PackedSequence array_sequence;
    spectrum::Tally signals;
  };

  /// By bases in arrays, then by having a period, then by length, then by input order.
  struct RanksHigher {
    bool operator()(const Row& a, const Row& b) const;
    bool operator()(const Row& a, const Draft& b) const { return (*this)(a, b.portrait.row); }
    bool operator()(const Draft& a, const Draft& b) const { return (*this)(a.portrait.row, b); }
  };

  void add_to_draft(const PieceFindings& piece);
  Spectrum spectrum_of(const spectrum::Tally& signals) const;

  Report report_;
  spectrum::Analysis analysis_;
  std::vector<std::uint32_t> edges_;
  ArrayTrack arrays_;
  spectrum::Tally pooled_;
  Draft draft_;  ///< of the region in hand
  BestFew<Row, RanksHigher> rows_;
  BestFew<Draft, RanksHigher> drafts_;
};

}  // namespace dnaperiod::report
