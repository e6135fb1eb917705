#include "pipeline/long_region.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace dnaperiod {
namespace {

void add_to(std::vector<std::uint64_t>& totals, const std::vector<std::uint64_t>& counts) {
  totals.resize(std::max(totals.size(), counts.size()));
  for (std::size_t lag = 0; lag < counts.size(); ++lag) totals[lag] += counts[lag];
}

}  // namespace

void LongRegion::add(const Region& piece, std::uint64_t region_start, bool is_last,
                     const RegionCounts& counts, const HandlerFactory& make_handler) {
  const std::scoped_lock lock(mutex_);
  add_to(total_.lags.matches, counts.lags.matches);
  add_to(total_.lags.pairs, counts.lags.pairs);
  if (std::exchange(empty_, false)) {
    total_.votes = counts.votes;
  } else {
    total_.votes.merge(counts.votes);
  }
  if (is_last) end_ = piece.interval.end;

  early_[piece.interval.start] = {piece.interval.end, counts.summary};
  while (auto next = early_.extract(region_start + joined_)) {
    total_.summary.append(next.mapped().summary);
    joined_ = next.mapped().end - region_start;
  }
  if (region_start + joined_ != end_) return;

  const auto handler = make_handler();
  handler->add({piece.input, piece.name, {region_start, end_}}, std::exchange(total_, {}));
  delivery_ = handler->finish();
}

}  // namespace dnaperiod
