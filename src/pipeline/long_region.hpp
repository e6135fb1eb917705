#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>

#include "pipeline/region_handler.hpp"

namespace dnaperiod {

/// Adds up the pieces of a region, which end on any thread in any order.
class LongRegion {
 public:
  /// Takes one piece, whose interval is `piece.interval`. The thread that brings the last one to be missing
  /// hands the whole to a handler.
  void add(const Region& piece, std::uint64_t region_start, bool is_last, const RegionCounts& counts,
           const HandlerFactory& make_handler);

  /// Runs that handler's delivery. All pieces must have been added.
  void deliver() const { delivery_(); }

 private:
  /// Summaries join only in order, so one that comes early waits here, under its start.
  struct Early {
    std::uint64_t end;
    Summary summary;
  };

  std::mutex mutex_;
  bool empty_ = true;
  RegionCounts total_;
  std::map<std::uint64_t, Early> early_;
  std::uint64_t joined_ = 0;  ///< the positions that the total's summary covers
  std::uint64_t end_ = kOpenEnd;
  Delivery delivery_;
};

}  // namespace dnaperiod
