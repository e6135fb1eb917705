#pragma once

#include <cstdint>

namespace dnaperiod {

inline constexpr std::uint32_t kTileLength = 64;

/// One entry of the tile profile: how well a tile matches its nearest neighbour, and where that lies.
struct TileMatch {
  std::int32_t offset : 24;  ///< the neighbour's start less the tile's; 0 if the tile is not scored
  std::int32_t equal : 8;    ///< equal bases, 0 to 64; 0 if the tile is not scored

  constexpr bool scored() const { return offset != 0; }
  constexpr bool is_repeat(std::int32_t min_equal) const { return scored() && equal >= min_equal; }
  friend bool operator==(const TileMatch&, const TileMatch&) = default;
};

/// A TileMatch from plain integers. `offset` lies within +-1,000,000.
constexpr TileMatch make_tile_match(std::int32_t offset, std::int32_t equal) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"  // no cast names a bit field's type
  return {offset, equal};
#pragma GCC diagnostic pop
}

}  // namespace dnaperiod
