#include "counts/backend.hpp"

#include <algorithm>

namespace dnaperiod {

void Batch::add(std::uint64_t context_length, std::uint64_t start, std::uint64_t length) {
  const std::uint64_t ahead = context_length - start;
  const std::uint64_t lags = ahead < 2 ? 0 : std::min<std::uint64_t>(settings_.max_lag, ahead - 2);
  const Segment& segment = segments_.emplace_back(Segment{
      .first_word = words_,
      .context_length = static_cast<std::uint32_t>(context_length),
      .start = static_cast<std::uint32_t>(start),
      .length = static_cast<std::uint32_t>(length),
      .first_lag = lags_,
      .lags = static_cast<std::uint32_t>(lags),
      .first_tile = tiles_,
      .tiles = settings_.reach == 0 ? 0 : static_cast<std::uint32_t>(length / kTileLength),
  });
  words_ += segment.context_words();
  lags_ += segment.lags;
  tiles_ += segment.tiles;
}

void Batch::clear() {
  segments_.clear();
  words_ = lags_ = tiles_ = 0;
}

}  // namespace dnaperiod
