// The unit of work that both back ends take. Only integers cross this interface, so they agree to the byte.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "counts/lag_counts.hpp"
#include "counts/screen.hpp"
#include "counts/summary.hpp"
#include "counts/tile.hpp"
#include "sequence/packed_sequence.hpp"

namespace dnaperiod {

/// What the kernels are asked for.
struct KernelSettings {
  std::uint32_t max_lag = kDefaultMaxPeriod;  ///< the histogram's longest lag
  std::uint32_t reach = kDefaultMaxPeriod;    ///< the tile profile's longest offset; 0 for no tiles at all
  std::uint32_t min_equal = 48;               ///< equal bases that make a repeat tile
  bool wants_screen = false;  ///< lets a back end screen the histograms, if that is faster than the host

  /// The positions that a piece of a region must see before itself: whole tiles, to keep the tile grid.
  std::uint64_t context_before() const { return words_for(reach) * kWordLength; }

  /// The positions that it must see after itself.
  std::uint64_t context_after() const { return std::uint64_t{std::max(reach, max_lag)} + 1; }
};

/// A whole region, or one piece of a long one inside as much of the region as its kernels can reach (its
/// context). It counts the pairs whose first member is one of its own positions, and its own tiles.
struct Segment {
  std::uint32_t first_word;      ///< where the context starts among the batch's words
  std::uint32_t context_length;  ///< in positions; the bits past it in its last word are zero
  std::uint32_t start;           ///< its first own position in the context: a multiple of 64
  std::uint32_t length;          ///< its own positions: a multiple of 64, unless they end the context
  std::uint32_t first_lag;       ///< where its count for lag 1 lies among the batch's matches
  std::uint32_t lags;
  std::uint32_t first_tile;  ///< where its tiles start in the batch's tile profile
  std::uint32_t tiles;

  constexpr std::uint32_t context_words() const {
    return static_cast<std::uint32_t>(words_for(context_length));
  }
  constexpr std::uint32_t start_word() const { return start / kTileLength; }
  constexpr std::uint32_t own_words() const { return static_cast<std::uint32_t>(words_for(length)); }
};

/// The layout of some segments in shared arrays of words, matches and tiles. Their contexts must come to
/// fewer than 2^30 positions.
class Batch {
 public:
  explicit Batch(const KernelSettings& settings) : settings_(settings) {}

  void add(std::uint64_t context_length, std::uint64_t start, std::uint64_t length);
  void clear();

  const KernelSettings& settings() const { return settings_; }
  std::span<const Segment> segments() const { return segments_; }
  std::uint32_t words() const { return words_; }
  std::uint32_t lags() const { return lags_; }
  std::uint32_t tiles() const { return tiles_; }

 private:
  KernelSettings settings_;
  std::vector<Segment> segments_;
  std::uint32_t words_ = 0;
  std::uint32_t lags_ = 0;
  std::uint32_t tiles_ = 0;
};

/// The results for a batch, in the back end's own memory.
struct BatchCounts {
  std::span<const std::uint32_t> matches;
  std::span<const TileMatch> tiles;
  std::span<const Summary> summaries;  ///< one a segment
  std::span<const Screen> screens{};   ///< the same, or none

  std::span<const std::uint32_t> matches_of(const Segment& s) const {
    return matches.subspan(s.first_lag, s.lags);
  }
  std::span<const TileMatch> tiles_of(const Segment& s) const { return tiles.subspan(s.first_tile, s.tiles); }
};

/// Runs the five kernels on one batch at a time. An object serves one thread at a time.
class Backend {
 public:
  virtual ~Backend() = default;

  /// Room for the batch's words, which the caller fills. It ends the life of all earlier spans.
  virtual std::span<Word> stage(const Batch& batch) = 0;

  /// Runs the batch that was staged last. The staged words stay readable.
  virtual BatchCounts run(const Batch& batch) = 0;
};

}  // namespace dnaperiod
