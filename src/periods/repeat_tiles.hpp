#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "counts/tile.hpp"
#include "sequence/packed_sequence.hpp"

namespace dnaperiod {

/// A tile with a good match somewhere.
struct RepeatTile {
  /// Tiles of random DNA stay below this many equal bases, so only true copies vote.
  static constexpr int kVoterEqual = 48;
  /// The longest of the `short_periods`.
  static constexpr int kShortPeriod = 16;

  std::uint32_t index;  ///< in the region
  std::int32_t offset;  ///< of its best match
  std::uint16_t equal;
  /// Of a voter: bit p - 1 is set if it repeats at lag p, and clearly better than at any shorter lag. The
  /// distance of a best match says little of so short a period.
  std::uint16_t short_periods;

  std::int32_t distance() const { return std::abs(offset); }
  bool votes() const { return equal >= kVoterEqual; }
  friend bool operator==(const RepeatTile&, const RepeatTile&) = default;
};

/// The tiles that can speak for a period. They add up over the pieces of a region in bounded memory: beyond
/// `capacity`, only every second, fourth, ... tile of the region is looked at.
class RepeatTiles {
 public:
  /// In a region of up to this many tiles, which may be a noisy read, poorer matches are kept too.
  static constexpr std::uint64_t kLongestRead = 1 << 16;

  RepeatTiles() = default;
  explicit RepeatTiles(std::size_t capacity) : capacity_(capacity) {}

  /// Starts again. A piece saves time by starting with the stride that its region has come to.
  void clear(std::uint32_t stride = 1);
  /// Adds consecutive tiles from the region's tile number `first` on. `words` starts with their sequence, and
  /// goes on as far as the region does, or for a word at least.
  void add(std::uint64_t first, std::span<const TileMatch> tiles, std::span<const Word> words);
  /// Adds the tiles of the next piece.
  void append(const RepeatTiles& other);

  std::span<const RepeatTile> tiles() const { return tiles_; }
  /// The tiles of the region that each of them stands for.
  std::uint32_t stride() const { return stride_; }

 private:
  bool is_looked_at(std::uint64_t index) const { return (index & (stride_ - 1)) == 0; }
  void thin(std::uint32_t least_stride);

  std::size_t capacity_ = 1 << 20;
  std::uint32_t stride_ = 1;
  std::vector<RepeatTile> tiles_;
};

}  // namespace dnaperiod
