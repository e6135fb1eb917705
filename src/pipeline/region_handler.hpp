// What the engine hands to a command.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "counts/backend.hpp"
#include "counts/lag_counts.hpp"
#include "counts/summary.hpp"
#include "periods/tile_votes.hpp"
#include "pipeline/ordered_pool.hpp"
#include "sequence/interval.hpp"

namespace dnaperiod {

/// All that the kernels have counted for a region.
struct RegionCounts {
  LagCounts lags;
  TileVotes votes;
  Summary summary{};
};

struct Region {
  std::size_t input;  ///< the number of its source, from 0
  std::string_view name;
  Interval interval;

  std::uint64_t length() const { return interval.end - interval.start; }
};

/// One piece of a region, or a whole one, as the kernels have left it.
struct PieceView {
  Region own;  ///< its interval is the piece's
  std::uint64_t region_start;
  bool is_last;
  const Segment& segment;
  std::span<const Word> context;
  std::span<const TileMatch> tiles;
};

/// Turns the counts of some consecutive regions into a result, on a worker thread.
class RegionHandler {
 public:
  virtual ~RegionHandler() = default;

  /// Sees each piece before its region is added. The pieces of a long region go to several handlers, whose
  /// deliveries come in order, and before that of the handler which gets the region.
  virtual void add_piece(const PieceView& /*piece*/) {}

  virtual void add(const Region& region, const RegionCounts& counts) = 0;

  /// Called once, last. The delivery outlives the handler, and runs in input order on the engine's own
  /// thread.
  virtual Delivery finish() = 0;
};

/// Called from many threads at once.
using HandlerFactory = std::function<std::unique_ptr<RegionHandler>()>;

}  // namespace dnaperiod
