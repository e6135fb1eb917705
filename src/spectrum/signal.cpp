#include "spectrum/signal.hpp"

#include <algorithm>

namespace dnaperiod::spectrum {
namespace {

void add_tracks(std::array<std::uint64_t, kMaxTracks>& total,
                const std::array<std::uint64_t, kMaxTracks>& more) {
  for (std::size_t track = 0; track < kMaxTracks; ++track) total[track] += more[track];
}

}  // namespace

void SignalCounts::add(const SignalCounts& other) {
  for (std::size_t lag = 0; lag <= kNearLags; ++lag) {
    near[lag].pairs += other.near[lag].pairs;
    for (std::size_t track = 0; track < kMaxTracks; ++track) {
      add_tracks(near[lag].both[track], other.near[lag].both[track]);
    }
  }
  far.resize(std::max(far.size(), other.far.size()));
  for (std::size_t i = 0; i < other.far.size(); ++i) {
    far[i].pairs += other.far[i].pairs;
    add_tracks(far[i].both, other.far[i].both);
    add_tracks(far[i].ends, other.far[i].ends);
  }
}

void SignalCounts::clear() {
  near = {};
  far.clear();
}

std::uint64_t SignalCounts::far_pairs() const {
  std::uint64_t total = 0;
  for (const FarCounts& lag : far) total += lag.pairs;
  return total;
}

}  // namespace dnaperiod::spectrum
